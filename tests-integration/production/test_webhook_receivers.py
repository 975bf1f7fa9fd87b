"""Receivers that hang, fail, ask for a pause or use TLS."""

import time
from base64 import b64encode
from email.utils import formatdate

import pytest
from standardwebhooks import Webhook

from harness import API_KEY, OTHER_KEY, Service, wait_until
from harness.api import Api, metric
from harness.receiver import SECRET, Receiver, self_signed


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    """Acme's receiver is the one that misbehaves. The rival's is behind a private CA."""
    folder = tmp_path_factory.mktemp("receivers")
    certificate, key = self_signed(folder)
    with Receiver() as acme, Receiver("RIVAL", (certificate, key)) as rival:
        env = acme.settings | rival.settings | {"SSL_CERT_FILE": certificate}
        with Service(folder, env, workers=1) as service, Api(service.url) as api:
            yield api, acme, rival


@pytest.fixture
def api(rig):
    return rig[0]


@pytest.fixture
def acme(rig):
    """Afterwards it recovers, and must get all that it has missed."""
    api, receiver, _ = rig
    receiver.attempts, receiver.attempted_at, receiver.messages = [], [], {}
    yield receiver
    receiver.status, receiver.headers = 204, {}
    receiver.may_answer.set()
    wait_until(lambda: metric(api, "signalbox_webhooks_waiting") == 0, 60, "every webhook")
    assert {message_id for _, message_id in receiver.attempts} == set(receiver.messages)


@pytest.fixture
def rival(rig):
    return rig[2]


def test_https_messages_share_their_connections(api, rival):
    match = api.create(api_key=OTHER_KEY)
    for version in range(1, 21):
        # A connection is free once the answer has been read, and not when the message arrives.
        wait_until(lambda: metric(api, "signalbox_webhooks_waiting") == 0)
        match.play(moves=1)
        wait_until(lambda v=version: len(rival.about(match.id)) == v + 2)
    assert len(rival.connections) <= 2  # The first two messages go together.


def test_a_receiver_that_hangs_holds_up_only_its_own_messages(api, acme, rival):
    acme.may_answer.clear()
    for _ in range(50):
        api.create(api_key=API_KEY)
    match = api.create(api_key=OTHER_KEY)
    wait_until(lambda: len(rival.about(match.id)) == 2)
    # No attempt has run out of time yet, so none has made room for the rival's.
    assert metric(api, "signalbox_webhook_failures_total") == 0
    assert len(acme.attempts) == 16


def test_an_answer_may_take_longer_than_a_lease_and_ten_seconds(api, acme):
    acme.may_answer.clear()
    failures = metric(api, "signalbox_webhook_failures_total")
    api.create(api_key=API_KEY)
    time.sleep(11)
    assert metric(api, 'signalbox_job_lag_seconds{queue="webhooks"}') >= 11
    assert metric(api, "signalbox_webhook_failures_total") == failures
    assert len(acme.attempts) == 2


@pytest.mark.parametrize("status", [410, 500])
def test_a_failing_receiver_is_backed_off_as_a_whole(api, acme, status):
    acme.status, started = status, time.monotonic()
    for _ in range(30):
        api.create(api_key=API_KEY)
    time.sleep(2)
    # In each of two lanes: the failures before the pause, those under way, and a try a second.
    assert len(acme.attempts) <= 2 * 5 + 2 * 16 + 2 * (time.monotonic() - started)
    assert metric(api, "signalbox_webhooks_waiting") == 60


def test_messages_that_the_receiver_objects_to_do_not_hold_up_the_rest(api, acme):
    acme.status = lambda message: 422 if message["type"] == "game.started" else 200
    matches = [api.create(api_key=API_KEY) for _ in range(30)]
    wait_until(lambda: all(acme.about(match.id, "seat.to_act") for match in matches))
    assert not any(acme.about(match.id, "game.started") for match in matches)


@pytest.mark.parametrize("form", ["seconds", "date"])
def test_retry_after_holds_back_every_message(api, acme, form):
    until = int(time.time()) + 4
    acme.status = 429
    acme.headers = {"Retry-After": 4 if form == "seconds" else formatdate(until, usegmt=True)}
    failures = metric(api, "signalbox_webhook_failures_total")
    api.create(api_key=API_KEY)
    wait_until(lambda: metric(api, "signalbox_webhook_failures_total") > failures)
    time.sleep(0.3)  # for the other message, if it is under way
    acme.status, before = 204, len(acme.attempts)
    api.create(api_key=API_KEY)
    wait_until(lambda: len(acme.messages) == 4)
    assert min(acme.attempted_at[before:]) > until - 0.1


@pytest.mark.parametrize("value", ["soon", "-1", "Sun, 31 Dec 99999 00:00:00 GMT"])
def test_a_retry_after_that_makes_no_sense_is_ignored(api, acme, value):
    failures = metric(api, "signalbox_webhook_failures_total")
    acme.status, acme.headers = 503, {"Retry-After": value}
    api.create(api_key=API_KEY)
    wait_until(lambda: metric(api, "signalbox_webhook_failures_total") >= failures + 2)


def test_a_user_and_password_in_the_address_go_as_basic_authentication(tmp_path):
    with Receiver() as receiver:
        name = "SIGNALBOX_WEBHOOK_URL_ACME"
        address = receiver.settings[name].replace("://", "://ada:hush%2F%40:x@")
        env = receiver.settings | {name: address, "SIGNALBOX_LOG_LEVEL": "debug"}
        with Service(tmp_path, env, workers=1) as service, Api(service.url) as api:
            receiver.status = 500
            match = api.create(api_key=API_KEY)
            wait_until(lambda: "A webhook failed" in service.log())
            receiver.status = 204
            wait_until(lambda: receiver.about(match.id))
    login = b64encode(b"ada:hush/@:x").decode()
    assert {headers["Authorization"] for headers, _ in receiver.requests} == {f"Basic {login}"}
    assert "hush" not in service.log() and login not in service.log()


@pytest.mark.parametrize("encoding", ["latin-1", "ascii"])
def test_the_signature_holds_for_a_receiver_that_decodes_the_body_first(api, rival, encoding):
    match = api.create(seats=[{"name": "Zoë 🚂"}], api_key=OTHER_KEY)
    wait_until(lambda: rival.about(match.id, "game.started"))
    headers, body = next(
        r for r in rival.requests if match.id.encode() in r[1] and b"game.started" in r[1]
    )
    message = Webhook(SECRET).verify(body.decode(encoding), dict(headers))
    assert message["data"]["seats"][0]["name"] == "Zoë 🚂" and "Authorization" not in headers
