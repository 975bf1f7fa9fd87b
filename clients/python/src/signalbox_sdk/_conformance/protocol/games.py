"""Creating, reading and deleting a game."""

import codecs
import json

from ..expectations import ABSENT, during, expect, require
from ..games import Games
from .fixtures import ADA, BEN, DRAW, PASS, SHORT_GAME, europe, expect_version, keep_tickets, london


def rulesets(games: Games) -> None:
    """Both rulesets are listed, and each has a page with its rules version and its board."""
    listed = games.server.send("GET", "/v1/rulesets").accepted().objects("rulesets")
    ids = [ruleset.get("id") for ruleset in listed]
    for ruleset in ("london", "europe"):
        require(ruleset in ids, "the rulesets' ids", f"{ruleset} among them", ids)
        page = games.server.send("GET", f"/v1/rulesets/{ruleset}").accepted()
        page.need(int, "rules_version")
        page.need(dict, "board")


def create(games: Games) -> None:
    """A create gives the game at version 0, its address, and a distinct token for each role."""
    table = games.create(london(ADA, BEN))
    seat = {"bot": None, "open": False, "joined": False, "score": 0}
    expected = {
        "ruleset": "london",
        "status": "playing",
        "version": 0,
        "seats": [ADA | seat, BEN | seat],
        "to_act": [0, 1],
        "deadline": None,
        "rematch_id": None,
        "result": None,
    }
    expect("game", expected, table.created.get("game"))
    location = table.created.headers.get("Location", "")
    require(location.endswith(f"/v1/games/{table.id}"), "Location", "the game's address", location)
    expect("distinct tokens", 3, len({table.host, table.token(0), table.token(1)}))


def names_stay_text(games: Games) -> None:
    """Names of any script, with markup or shared by two seats, come back as they were sent."""
    seats = [{"name": name} for name in ("<b>Zoë</b> & 李", "🚂" * 64, "Ada", "Ada")]
    expect("seats", seats, games.create(london(*seats)).view().get("seats"))


def body_encodings(games: Games) -> None:
    """A body is read as JSON whatever its Content-Type, with or without a byte-order mark."""
    text = json.dumps(london({"name": "Zoë"}), ensure_ascii=False)
    bodies = {
        "UTF-8": text.encode(),
        "UTF-8 with a mark": codecs.BOM_UTF8 + text.encode(),
        "UTF-16 with a mark": text.encode("utf-16"),
    }
    for encoding, body in bodies.items():
        with during(f"sending {encoding} as text/plain"):
            reply = games.try_create(body, headers={"Content-Type": "text/plain"}).accepted(201)
            expect("the name", "Zoë", reply.get("game", "seats", 0, "name"))


def null_means_default(games: Games) -> None:
    """An optional field that is null counts as left out."""
    nulls = dict.fromkeys(("options", "seed", "setup", "actions", "turn_seconds", "hints"))
    table = games.create(london(**nulls))
    table.act(0, PASS, decision=None).accepted()


def caching(games: Games) -> None:
    """An ETag holds until the game changes and for one viewer only, and no cache shares a view."""
    table = games.create(london(ADA, BEN))
    headers = table.view(0).headers
    for name, members in (
        ("Cache-Control", {"private", "no-cache"}),
        ("Vary", {"authorization", "x-api-key"}),
    ):
        found = {member.lower() for member in headers.get_list(name, split_commas=True)}
        require(members <= found, name, ", ".join(sorted(members)), headers.get(name, ABSENT))
    etag = headers.get("ETag", "")
    require(etag and etag.isascii(), "ETag", "an entity tag", etag or ABSENT)
    conditional = {"If-None-Match": etag}
    with during("asking again with the ETag"):
        table.get(token=table.token(0), headers=conditional).accepted(304)
    with during("asking as another seat with seat 0's ETag"):
        table.get(token=table.token(1), headers=conditional).accepted()
    with during("asking with the ETag after a move"):
        table.act(1, PASS).accepted()
        table.get(token=table.token(0), headers=conditional).accepted()


def long_poll(games: Games) -> None:
    """A long poll answers at once when the game is newer, and unchanged when its wait is over."""
    table = games.create(london())
    table.act(0, PASS).accepted()
    for query in ("?after=0&wait=60", "?after=1&wait=1"):
        expect(f"version with {query}", 1, table.get(query).accepted().get("version"))


def past_version(games: Games) -> None:
    """`?version=` shows the game as it was."""
    table = games.create(london(setup=SHORT_GAME))
    state = table.view().need(dict, "state")
    table.act(0, DRAW).accepted()
    expect("game", {"version": 0, "state": state}, table.get("?version=0").accepted().json)


def without_legal_actions(games: Games) -> None:
    """`?legal_actions=false` leaves that list out."""
    table = games.create(london())
    you = table.get("?legal_actions=false", table.token(0)).accepted().need(dict, "you")
    expect("you", {"seat": 0, "decision": 0}, you)
    expect("you.legal_actions", None, you.get("legal_actions"))


def london_running_score(games: Games) -> None:
    """Each seat shows its score so far: C6–E6 is 2 districts × 1 station + 2 for the Thames."""
    table = games.create(london(ADA, BEN, setup=SHORT_GAME))
    expect("seats", [{"score": 4}, {"score": 0}], table.act(0, DRAW).accepted().get("seats"))


def europe_running_score(games: Games) -> None:
    """During play a seat's score is its route points alone, which give no ticket away."""
    table = games.create(europe(setup={"train_cards": ["red"] * 3}))
    keep_tickets(table)
    claim = {"type": "claim_route", "route": "kyiv-smolensk", "cards": {"red": 3}}
    expect("seats", [{"score": 4}, {"score": 0}], table.act(0, claim).accepted().get("seats"))


def hints(games: Games) -> None:
    """A solo player gets legal moves as hints, and with two players hints are off by default."""
    table = games.create(london())
    legal = table.view(0).objects("you", "legal_actions")
    best = table.get("/hint", table.token(0)).accepted().need(dict, "actions", 0, "action")
    require(best in legal, "the best hint", "a legal action", best)
    expect_version(table, 0)
    table = games.create(london(ADA, BEN))
    table.get("/hint", table.token(0)).refused("forbidden")


def picture(games: Games) -> None:
    """Anyone can fetch a picture of the game."""
    reply = games.create(london()).get("/board.svg").accepted()
    expect("Content-Type", "image/svg+xml", reply.media_type)
    require("<svg" in reply.text, "the picture", "an SVG document", reply.text)


def delete(games: Games) -> None:
    """The host deletes a game, after which no route finds it."""
    table = games.create(london())
    table.delete(table.host).accepted(204)
    table.get().refused("game_not_found")
    table.get("/events").refused("game_not_found")
    table.act(0, PASS).refused("game_not_found")
