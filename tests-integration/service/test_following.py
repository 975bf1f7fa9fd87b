from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from harness import wait_until
from harness.api import STREAM, metric, ok, refused
from harness.streams import following


def waiters(api, count):
    wait_until(lambda: metric(api, "signalbox_waiters") == count, what=f"{count} waiting clients")


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_a_game_played_by_waiting_clients_only(api, ruleset):
    match = api.create(ruleset, 3)

    def play(seat):
        game = match.view(seat)
        while game["status"] != "finished":
            if actions := game["you"]["legal_actions"]:
                game = ok(match.act(seat, actions[len(actions) // 2]))
            else:
                seen = game["version"]
                game = match.view(seat, after=seen, wait=50)
                assert game["version"] > seen
        return game["result"]

    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(play, range(3))
    assert others == [first, first]


def test_one_move_wakes_its_clients_on_every_worker(api):
    match = api.create()
    with ThreadPoolExecutor(24) as pool:
        polls = [pool.submit(match.view, after=0, wait=1000) for _ in range(24)]
        waiters(api, 24)
        ok(match.act(0))
        assert [poll.result(20)["version"] for poll in polls] == [1] * 24
    waiters(api, 0)


def test_a_wait_ends_unchanged(api):
    match = api.create()
    assert match.view(after=0, wait=0.2) == match.view()


def test_a_delete_or_a_revoked_token_ends_a_wait(api):
    match = api.create("europe", 2)
    with ThreadPoolExecutor(2) as pool:
        seated = pool.submit(match.get, "?after=0&wait=50", token=match.tokens[0])
        watching = pool.submit(match.get, "?after=9&wait=50")
        waiters(api, 2)
        ok(match.post("/seats/0/token", token=match.host))
        refused(seated.result(20), 401, "invalid_token")
        match.delete(token=match.host)
        refused(watching.result(20), 404, "game_not_found")


def test_a_client_that_hangs_up_frees_its_place(api):
    with api.create().stream():
        waiters(api, 1)
    wait_until(lambda: metric(api, "signalbox_waiters") == 0, 5.5)  # sooner than a keep-alive


def test_a_stream_cut_and_resumed_has_no_gap_or_repeat(api):
    match = api.create(seats=2)
    match.play(moves=3)
    with match.stream() as events:
        match.play(moves=4)
        seen = list(islice(events, 5))
    match.play(moves=10)
    with match.stream({"Last-Event-ID": "5"}, after=1) as events:
        last = match.play()
        seen += events  # The stream ends with the game.
    assert seen == match.events() and len(seen) == last["version"]
    assert seen[-1]["effects"][-1] == {"type": "game_over", "winners": last["result"]["winners"]}
    done = match.get("/events", headers=STREAM | {"Last-Event-ID": str(last["version"])})
    assert done.status_code == 204
    refused(match.get("/events", headers=STREAM | {"Last-Event-ID": "x"}), 422, "invalid_request")


@pytest.mark.slow
def test_events_come_in_pages_and_a_stream_crosses_them(api):
    match = api.create(seats=3)
    for number in range(1005):
        ok(match.post(f"/seats/{number % 3}/rename", {"name": f"{number}"}, token=match.host))
    first = ok(match.get("/events"))
    second = ok(match.get("/events", params={"after": first["next"]}))
    assert (len(first["events"]), len(second["events"]), second["next"]) == (1000, 5, None)
    assert ok(match.get("/events?after=2&limit=3"))["next"] == 5
    with match.stream() as events:
        assert list(islice(events, 1005)) == first["events"] + second["events"]
    with following(match, headers={"Last-Event-ID": "0"}) as stream:
        messages = list(islice(stream, 21))
    assert [e for m in messages for e in m["events"]] == first["events"] + second["events"]
    assert messages[-1]["game"] == match.view()


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_the_past_is_shown_as_it_was(api, ruleset):
    match = api.create(ruleset, [{"name": "Ada"}, {"open": True}], turn_seconds=600)
    views = [match.view(0)]
    match.join()
    while views[-1]["version"] < 25:
        views.append(match.view(0))
        match.play(moves=1)
    expires_at = match.view()["expires_at"]
    for view in views + views[::-1]:
        assert match.view(0, version=view["version"]) == view | {"expires_at": expires_at}


def test_legal_actions_can_be_left_out(api):
    assert api.create().view(0, legal_actions="false")["you"] == {"seat": 0, "decision": 0}


def test_the_picture_shows_the_chosen_sheet(api):
    match = api.create(seats=[{"name": "<b>Ada</b>"}, {"open": True}])
    assert match.get("/board.svg").headers["Content-Type"] == "image/svg+xml"
    match.join("Bo")
    match.play(moves=6)
    first, second = (match.get(f"/board.svg?seat={seat}").text for seat in (0, 1))
    assert first != second and "<b>" not in first and "&lt;b&gt;Ada" in first
