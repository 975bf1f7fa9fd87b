"""The shape of an error, and requests that are malformed."""

from ..expectations import ABSENT, Skip, during, expect, require, show
from ..games import Games
from ..replies import Reply
from .fixtures import NO_SUCH_SECTION, PASS, SHORT_GAME, expect_version, london


def rule_refusal(games: Games) -> None:
    """A refused move is a problem document with a code, a type and a detail."""
    table = games.create(london(setup=SHORT_GAME))
    _expect_problem(table.act(0, NO_SUCH_SECTION), "no_such_section")


def unknown_route(games: Games) -> None:
    """An unknown route and a wrong method are problem documents too."""
    _expect_problem(games.server.send("GET", "/v1/no-such-route"), "not_found")
    _expect_problem(games.server.send("GET", "/v1/rulesets/no-such-game"), "not_found")
    _expect_problem(games.server.send("PUT", "/v1/rulesets"), "method_not_allowed")


def unknown_game(games: Games) -> None:
    """An id that names no game is `game_not_found`."""
    _expect_problem(games.server.send("GET", "/v1/games/no-such-game"), "game_not_found")


def malformed_json(games: Games) -> None:
    """A body that is not JSON is `malformed_json`."""
    table = games.create(london())
    _expect_problem(table.post("/actions", b'{"action": ', table.token(0)), "malformed_json")


def field_is_named(games: Games) -> None:
    """An unknown field, or a value of the wrong type, is refused by name and changes nothing."""
    table = games.create(london())
    for field, body in (
        ("action", {}),
        ("colour", {"action": PASS, "colour": "red"}),
        ("speed", {"action": PASS | {"speed": 1}}),
        ("decision", {"action": PASS, "decision": 0.5}),
        ("decision", {"action": PASS, "decision": False}),
        ("decision", {"action": PASS, "decision": "0"}),
    ):
        with during(f"sending {show(body)}"):
            _expect_invalid(table.post("/actions", body, table.token(0)), field)
    expect_version(table, 0)


def invalid_create(games: Games) -> None:
    """A create with an unknown ruleset, a bad name or a broken time limit is refused by name."""
    for field, body in (
        ("ruleset", london() | {"ruleset": "chess"}),
        ("name", london({"name": ""})),
        ("name", london({"name": "x" * 65})),
        ("turn_seconds", london(turn_seconds=1.9)),
    ):
        with during(f"creating {show(body)}"):
            _expect_invalid(games.try_create(body), field)


def cors(games: Games) -> None:
    """Where a browser may read an answer, it may also read an error and the contract's headers."""
    table = games.create(london())
    origin = {"Origin": "https://conformance.example"}
    success, error = table.get(headers=origin), table.post("/actions", {}, headers=origin)
    allowed = success.headers.get("Access-Control-Allow-Origin")
    if allowed is None:
        raise Skip("the server is not open to every origin")
    found = error.headers.get("Access-Control-Allow-Origin", ABSENT)
    expect("Access-Control-Allow-Origin of an error", allowed, found)
    exposed = success.headers.get_list("Access-Control-Expose-Headers", split_commas=True)
    for name in ("ETag", "Location", "Retry-After", "Idempotency-Replayed", "Date"):
        listed = {"*", name.lower()} & {header.lower() for header in exposed}
        require(listed, "Access-Control-Expose-Headers", f"{name} among them", exposed)


def _expect_problem(reply: Reply, code: str) -> None:
    reply.refused(code)
    with during(f"reading the problem {code}"):
        expect("Content-Type", "application/problem+json", reply.media_type)
        expect("type", f"/problems/{code}", reply.get("type"))
        require(reply.need(str, "detail").strip(), "detail", "a sentence", "")
        if reply.get("status") is not ABSENT:
            expect("status", reply.status, reply.get("status"))


def _expect_invalid(reply: Reply, field: str) -> None:
    _expect_problem(reply, "invalid_request")
    errors = reply.objects("errors")
    texts = [
        reply.need(str, "errors", index, part)
        for index in range(len(errors))
        for part in ("pointer", "detail")
    ]
    require(any(field in text for text in texts), "errors", f"one that names {field}", errors)
