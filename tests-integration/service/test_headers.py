import pytest

from harness.api import STREAM, ok, refused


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
        assert response.headers["Vary"] == "Authorization, X-API-Key, Accept, Accept-Encoding"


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
    assert {"Authorization", "Content-Type", "Idempotency-Key", "Prefer"} <= allowed


@pytest.mark.parametrize("path", ["/v1/rulesets", "/openapi.json", "/sdk/signalbox.js", "game"])
def test_a_reply_of_a_kilobyte_is_compressed_on_request_and_a_304_says_so_too(api, path):
    path = api.create("europe", 2).path if path == "game" else path
    packed = api.get(path, headers={"Accept-Encoding": "br, GZIP;q=0.5"})
    assert packed.headers["Content-Encoding"] == "gzip"
    assert "Accept-Encoding" in packed.headers["Vary"]
    for refusal in ("gzip;q=0", "*, gzip;q=0", "identity"):
        plain = api.get(path, headers={"Accept-Encoding": refusal})
        assert "Content-Encoding" not in plain.headers and plain.content == packed.content
    again = api.get(path, headers={"If-None-Match": packed.headers["ETag"]})
    assert (again.status_code, again.headers["Vary"]) == (304, packed.headers["Vary"])


def test_a_small_reply_is_not_compressed(api):
    assert "Content-Encoding" not in api.get("/healthz").headers


def test_streams_vary_on_accept(api):
    match = api.create()
    for path in (match.path, f"{match.path}/events"):
        with api.http.stream("GET", path, headers=STREAM) as response:
            assert "Accept" in response.headers["Vary"].split(", ")


def test_a_file_is_served_in_ranges(api):
    whole = api.get("/sdk/signalbox.js")
    assert whole.headers["Content-Type"].startswith("text/javascript")
    part = api.get("/sdk/signalbox.js", headers={"Range": "bytes=10-2009"})
    assert (part.status_code, part.content) == (206, whole.content[10:2010])
    for wrong in ("bytes=99999999-", "bytes=5-2"):
        beyond = api.get("/sdk/signalbox.js", headers={"Range": wrong})
        refused(beyond, 416, "range_not_satisfiable")
        assert beyond.headers["Content-Range"] == f"bytes */{len(whole.content)}"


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
