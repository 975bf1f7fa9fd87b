import pytest

from harness import API_KEY, OTHER_KEY, Service, wait_until
from harness.api import Api, metric
from harness.receiver import Receiver

ADA = {"name": "Ada", "external_id": "user-17"}


@pytest.fixture(scope="module")
def hooked(tmp_path_factory):
    receiver = Receiver()
    with (
        Service(tmp_path_factory.mktemp("hooks"), receiver.settings) as service,
        Api(service.url) as api,
    ):
        yield service, api, receiver


def drained(api):
    wait_until(lambda: metric(api, "signalbox_webhooks_waiting") == 0, 60, "every webhook")


def test_a_game_sends_its_start_each_human_turn_and_its_end(hooked):
    _, api, receiver = hooked
    with receiver:
        match = api.create(seats=[ADA, {"bot": "greedy"}, {"open": True}], api_key=API_KEY)
        rival, keyless = api.create(api_key=OTHER_KEY), api.create()
        match.join()
        match.play()
        drained(api)
    end = match.view(0)
    (started,), (finished,) = (
        receiver.about(match.id, f"game.{e}") for e in ("started", "finished")
    )
    assert started["data"]["version"] == 1
    assert finished["data"]["winners"] == end["result"]["winners"]
    turns = [
        (m["data"]["seat"], m["data"]["external_id"])
        for m in receiver.about(match.id, "seat.to_act")
    ]
    assert sorted(turns) == sorted([(0, "user-17"), (2, None)] * end["you"]["decision"])
    assert not receiver.about(rival.id) and not receiver.about(keyless.id)


@pytest.mark.slow
def test_a_receiver_that_was_down_gets_everything_after_a_restart(hooked):
    service, api, receiver = hooked
    match = api.create(seats=[ADA], api_key=API_KEY)
    turns = match.play()["version"]
    wait_until(lambda: metric(api, "signalbox_webhook_failures_total") >= 5)
    service.kill()
    with receiver:
        service.start()
        drained(api)
    kinds = [message["type"] for message in receiver.about(match.id)]
    assert sorted(kinds) == ["game.finished", "game.started"] + ["seat.to_act"] * turns


def test_a_redirect_is_not_followed_and_the_retry_has_the_same_id(hooked):
    _, api, receiver = hooked
    receiver.status, receiver.attempts = 307, []
    with receiver:
        api.create(api_key=API_KEY)
        wait_until(lambda: len(receiver.attempts) >= 3)
        receiver.status = 200
        drained(api)
    assert {path for path, _ in receiver.attempts} == {"/hooks?from=signalbox"}
    assert len(set(receiver.attempts)) == 2


def test_a_stalled_receiver_delays_neither_moves_nor_bots(hooked):
    _, api, receiver = hooked
    with receiver:
        receiver.may_answer.clear()
        match = api.create(seats=[ADA, {"bot": "greedy"}], api_key=API_KEY)
        assert match.play()["status"] == "finished"
        assert not receiver.about(match.id)
        receiver.may_answer.set()
        drained(api)
