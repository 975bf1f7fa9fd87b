import pytest

from harness import API_KEY, OTHER_KEY, Service
from harness.api import STREAM, Api, ok, refused

LIMIT = 20


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    env = {
        "SIGNALBOX_RATE_LIMIT": LIMIT,
        "SIGNALBOX_TRUSTED_PROXIES": "127.0.0.1",
        "SIGNALBOX_CORS_ORIGINS": "https://app.example",
        "SIGNALBOX_GAME_TTL_DAYS": 0,
    }
    with Service(tmp_path_factory.mktemp("strict"), env) as service:
        yield service


def behind_proxy(service, address):
    """A new connection for each request, so that both workers count. The address is a label."""
    return Api(service.url, headers={"X-Forwarded-For": address, "Connection": "close"})


def use_up(request, allowed=LIMIT):
    assert 429 not in [request(number).status_code for number in range(allowed)]
    response = request(allowed)
    refused(response, 429, "rate_limited")
    assert 1 <= int(response.headers["Retry-After"]) <= 60


def test_a_tokens_limit_spares_other_seats_and_refuses_before_the_move(strict):
    with behind_proxy(strict, "192.0.2.1") as api:
        match = api.create(seats=2)
        use_up(lambda _: match.get(token=match.tokens[0]))
        refused(match.act(0), 429, "rate_limited")
        assert ok(match.act(1))["version"] == 1


def test_a_seats_new_tokens_share_its_allowance(strict):
    with behind_proxy(strict, "192.0.2.7") as api:
        match = api.create(seats=2)

        def replace(_):
            response = match.post("/seats/0/token", token=match.tokens[0])
            match.tokens[0] = response.json().get("token")
            return response

        use_up(replace)
        ok(match.get(token=match.host))
        ok(match.get(token=match.tokens[1]))


def test_a_replaced_token_cannot_use_up_its_seats_allowance(strict):
    with behind_proxy(strict, "192.0.2.8") as api:
        match = api.create()
        new = ok(match.post("/seats/0/token", token=match.host))["token"]
        statuses = {match.get(token=match.tokens[0]).status_code for _ in range(LIMIT + 5)}
        assert statuses == {401, 429}
        ok(match.get(token=new))


def test_a_keys_limit_spares_other_keys(strict):
    with behind_proxy(strict, "192.0.2.2") as api:
        use_up(lambda _: api.get("/v1/games", api_key=API_KEY))
        ok(api.get("/v1/games", api_key=OTHER_KEY))


def test_an_address_is_limited_but_health_and_streams_get_their_own_answers(strict):
    with behind_proxy(strict, "192.0.2.3") as api:
        match = api.create()
        use_up(lambda _: match.get(), LIMIT - 1)
        ok(api.get("/readyz"))
        stream = match.get("/events", headers=STREAM)
        assert stream.status_code == 200 and stream.text.startswith(": rate_limited\nretry: ")


def test_made_up_credentials_and_addresses_get_no_fresh_allowance(strict):
    with behind_proxy(strict, "192.0.2.4") as api:
        match = api.create()
        use_up(lambda n: match.get(token=f"guess-{n}"), LIMIT - 1)
        refused(match.get(api_key="guess"), 429, "rate_limited")
        refused(match.get("?wait=x", token="another guess"), 429, "rate_limited")
        refused(
            match.get(headers={"X-Forwarded-For": "192.0.2.99, 192.0.2.4"}), 429, "rate_limited"
        )


def test_cors_can_be_narrowed(strict):
    with behind_proxy(strict, "192.0.2.5") as api:
        ours, theirs = (
            api.get("/healthz", headers={"Origin": origin}).headers
            for origin in ("https://app.example", "https://other.example")
        )
    assert ours["Access-Control-Allow-Origin"] == "https://app.example"
    assert "Access-Control-Allow-Origin" not in theirs and theirs["Vary"] == "Origin"


def test_games_can_be_kept_for_ever(strict):
    with behind_proxy(strict, "192.0.2.6") as api:
        match = api.create()
        assert ok(match.act(0, key="a receipt"))["expires_at"] is None
    assert [strict.redis().ttl(key) for key in strict.redis().keys(f"*{match.id}")] == [-1] * 3


def test_waiting_clients_are_capped_and_leave_room_for_moves(tmp_path):
    env = {"SIGNALBOX_MAX_WAITERS": 2}
    with Service(tmp_path, env, workers=1) as service, Api(service.url) as api:
        match = api.create()
        with match.stream() as events, match.stream():
            assert refused(match.get("?after=0&wait=30"), 503, "busy")
            assert match.get("/events", headers=STREAM).text == ": busy\nretry: 2000\n"
            ok(match.act(0))
            assert next(events)["version"] == 1
