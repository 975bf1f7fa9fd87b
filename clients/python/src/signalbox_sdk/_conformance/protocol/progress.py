"""How progress and previews are asked for. The games' cases check what they say."""

from ..expectations import ABSENT, during, expect
from ..games import Games, Table
from ..replies import Reply
from .fixtures import (
    ADA,
    BEN,
    DRAW,
    NO_SUCH_SECTION,
    PASS,
    SHORT_GAME,
    europe,
    expect_version,
    keep_tickets,
    london,
    read_stream,
)

_ASKED = "?progress=true"


def only_when_asked_for(games: Games) -> None:
    """`?progress=true` adds `you.progress` to a move, a read and a stream, for a seat alone."""
    table = games.create(london(setup=SHORT_GAME))
    token, you = table.token(0), {"progress": {"score": {"total": 4}}}
    moved = table.post(f"/actions{_ASKED}", {"action": DRAW}, token).accepted()
    expect("you after a move", you, moved.get("you"))
    expect("you in a read", you, table.get(_ASKED, token).accepted().get("you"))
    expect("the stream", [{"data": {"game": {"you": you}}}], read_stream(table, _ASKED, 1, token))
    expect("you.progress when not asked for", ABSENT, table.view(0).get("you", "progress"))
    expect("you without a token", None, table.get(_ASKED).accepted().get("you"))


def previews_store_nothing(games: Games) -> None:
    """Each action gets its worth or its refusal, in order, and the game does not change."""
    table = games.create(london(setup=SHORT_GAME))
    refusal = table.act(0, NO_SUCH_SECTION).refused("no_such_section")
    refused = {part: refusal.get(part) for part in ("code", "detail", "params")}
    expected = [{"points": 4}, {"refused": refused}, {"points": 0}]
    expect("previews", expected, _preview(table, 0, DRAW, NO_SUCH_SECTION, PASS).get("previews"))
    expect_version(table, 0)
    table.post("/preview", {"actions": [PASS]}).refused("invalid_token")


def preview_out_of_turn(games: Games) -> None:
    """A seat that is not to act is judged as if its turn had come."""
    table = games.create(europe(ADA, BEN, setup={"train_cards": ["red"] * 10}))
    keep_tickets(table)
    claim = {"type": "claim_route", "route": "kyiv-smolensk", "cards": {"red": 3}}
    expect("previews", [{"route_points": 4}], _preview(table, 1, claim).get("previews"))


def preview_of_a_whole_turn(games: Games) -> None:
    """One request takes all of a London turn's legal actions, and names a malformed one."""
    table = games.create(london(options={"powers": True}))
    legal = table.view(0).objects("you", "legal_actions")
    with during("previewing every legal action"):
        previews = _preview(table, 0, *legal).objects("previews")
        expect("which have points", [True] * len(legal), ["points" in p for p in previews])
    table.post("/preview", {"actions": [PASS, {}]}, table.token(0)).refused("invalid_request")


def _preview(table: Table, seat: int, *actions: object) -> Reply:
    return table.post("/preview", {"actions": actions}, table.token(seat)).accepted()
