import pytest

from harness.api import ok


def test_an_etag_depends_on_the_viewer_and_the_version(api):
    match = api.create(seats=2)
    tags = [match.get(token=token).headers["ETag"] for token in (None, match.host, *match.tokens)]
    tags.append(match.get("?legal_actions=false", token=match.tokens[0]).headers["ETag"])
    assert len(set(tags)) == 5
    known = {"If-None-Match": tags[0]}
    unchanged = match.get(headers=known)
    assert (unchanged.status_code, unchanged.headers["ETag"]) == (304, tags[0])
    ok(match.get(headers=known, token=match.tokens[0]))
    ok(match.act(0))
    ok(match.get(headers=known))


def test_game_replies_are_private(api):
    match = api.create()
    for response in (match.get(), match.act(0), match.get("/events")):
        assert response.headers["Cache-Control"] == "private, no-cache"
        assert response.headers["Vary"] == "Authorization, X-API-Key"


@pytest.mark.parametrize("path", ["/v1/rulesets", "/v1/games/unknown", "/nothing"])
def test_cors_is_open_on_errors_too(api, path):
    headers = api.get(path, headers={"Origin": "https://app.example"}).headers
    assert headers["Access-Control-Allow-Origin"] == "*"
    exposed = set(headers["Access-Control-Expose-Headers"].split(", "))
    assert {"ETag", "Location", "Retry-After", "Idempotency-Replayed"} <= exposed


def test_a_preflight_allows_what_a_move_needs(api):
    asked = {"Origin": "https://app.example", "Access-Control-Request-Method": "POST"}
    response = api.send("OPTIONS", "/v1/games/any/actions", headers=asked)
    assert response.status_code == 204
    allowed = set(response.headers["Access-Control-Allow-Headers"].split(", "))
    assert {"Authorization", "Content-Type", "Idempotency-Key"} <= allowed


def test_a_large_reply_is_compressed_only_on_request(api):
    packed = api.get("/v1/rulesets/europe", headers={"Accept-Encoding": "gzip"})
    plain = api.get("/v1/rulesets/europe", headers={"Accept-Encoding": "gzip;q=0"})
    assert packed.headers["Content-Encoding"] == "gzip" and "Content-Encoding" not in plain.headers
    assert packed.json() == plain.json() and "Accept-Encoding" in packed.headers["Vary"]


def test_a_request_id_is_kept_only_if_it_is_plain(api):
    def answered(given):
        return api.get("/healthz", headers={"X-Request-Id": given}).headers["X-Request-Id"]

    assert answered("trace-17") == "trace-17"
    assert "<" not in answered("<script>")


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_pages_may_load_nothing_from_other_hosts(api, path):
    response = api.get(path)
    assert response.status_code == 200 and response.headers["Content-Type"].startswith("text/html")
    assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
