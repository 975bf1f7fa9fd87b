"""Taking a move back."""

from ..expectations import during, expect, require
from ..games import Games, Table
from ..replies import Reply
from ..server import new_key
from .fixtures import (
    ADA,
    BEN,
    BOT,
    CLEO,
    DRAW,
    PASS,
    SHORT_GAME,
    europe,
    keep_tickets,
    london,
    resign,
)

_CLAIM = {"type": "claim_route", "route": "kyiv-smolensk", "cards": {"red": 3}}


def undoes_one_move_after_another(games: Games) -> None:
    """Each take-back is an event: versions and decisions grow, and the past stays as it was."""
    table = games.create(london(setup=SHORT_GAME, takebacks=True))
    views = [table.view(0), table.act(0, DRAW).accepted(), table.act(0, PASS).accepted()]
    decision = views[2].need(int, "you", "decision")
    for count, earlier in ((1, views[1]), (2, views[0])):
        reply = _take_back(table, 0).accepted()
        state = earlier.need(dict, "state")
        expected = {"version": 2 + count, "state": state, "seats": [{"takebacks": count}]}
        expect("game", expected, reply.json)
        before, decision = decision, reply.need(int, "you", "decision")
        require(decision > before, "you.decision", f"more than {before}", decision)
    _take_back(table, 0).refused("cannot_take_back")
    past = table.get("?version=1", table.token(0)).accepted()
    expect("the state at version 1", views[1].get("state"), past.get("state"))


def repeat_undoes_no_more(games: Games) -> None:
    """A take-back that is sent again with its key undoes one move."""
    table, key = games.create(london(takebacks=True)), new_key()
    for _ in range(2):
        table.act(0, PASS).accepted()
    for _ in range(2):
        table.post("/seats/0/take_back", token=table.token(0), key=key).accepted()
    expect("seats", [{"takebacks": 1}], table.view().get("seats"))


def record_has_what_stands(games: Games) -> None:
    """The record holds only the moves that stand."""
    table = games.create(london(setup=SHORT_GAME, takebacks=True))
    table.act(0, DRAW).accepted()
    _take_back(table, 0).accepted()
    table.act(0, PASS).accepted()
    resign(table, 0)
    actions = table.get("/record", table.host).accepted().get("actions")
    expect("the record's actions", [{"seat": 0, "action": PASS}], actions)


def undoes_the_bots_answer(games: Games) -> None:
    """What a bot did after the move is undone with it."""
    table = games.create(europe(ADA, BOT, setup={"train_cards": ["red"] * 3}, takebacks=True))
    table.get("?after=0&wait=20").accepted()
    table.act(0, table.view(0).need(dict, "you", "legal_actions", 0)).accepted()
    state = table.view(0).need(dict, "state")
    table.get(f"?after={table.act(0, _CLAIM).accepted().need(int, 'version')}&wait=20").accepted()
    expect("state", state, _take_back(table, 0).accepted().get("state"))


def rivals_answer_to_the_card_stands(games: Games) -> None:
    """In London a rival's answer to the same card stays, and the next card ends the chance."""
    table = games.create(london(ADA, BEN, CLEO, setup=SHORT_GAME, takebacks=True))
    table.act(0, DRAW).accepted()
    table.act(1, PASS).accepted()
    _take_back(table, 1, token=table.token(0)).refused("forbidden")
    expect("to_act", [0, 2], _take_back(table, 0).accepted().get("to_act"))
    for seat in (2, 0):
        table.act(seat, PASS).accepted()
    _take_back(table, 0).refused("cannot_take_back")


def not_after_a_secret_or_an_answer(games: Games) -> None:
    """Among people, a move that showed a card or that was answered cannot be taken back."""
    table = games.create(europe(setup={"train_cards": ["red"] * 3}, takebacks=True))
    keep_tickets(table)
    table.act(0, _CLAIM).accepted()
    table.act(1, {"type": "draw_card"}).accepted()
    for seat, move in enumerate(("a claim that was answered", "a card drawn blind")):
        with during(f"taking back {move}"):
            _take_back(table, seat).refused("cannot_take_back")


def off_by_default_and_after_the_end(games: Games) -> None:
    """There are no take-backs unless they are asked for, and none in a finished game."""
    plain, ended = games.create(london()), games.create(london(takebacks=True))
    for table in (plain, ended):
        table.act(0, PASS).accepted()
    resign(ended, 0)
    for table in (plain, ended):
        _take_back(table, 0).refused("cannot_take_back")


def _take_back(table: Table, seat: int, token: str | None = None) -> Reply:
    return table.post(f"/seats/{seat}/take_back", token=token or table.token(seat))
