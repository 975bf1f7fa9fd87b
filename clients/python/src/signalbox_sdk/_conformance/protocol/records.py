"""A finished game's record, and replays."""

from typing import Any

from ..expectations import expect, expect_actions
from ..games import Games
from ..replies import Reply
from .fixtures import (
    ADA,
    BEN,
    DRAW,
    NO_SUCH_SECTION,
    PASS,
    SHORT_GAME,
    UNMANAGED,
    any_move,
    finish,
    london,
    passes,
)


def record_repeats_the_game(games: Games) -> None:
    """A record comes only at the end, and gives the same result as a replay and as a new game."""
    table = games.create(london())
    table.get("/record").refused("game_not_finished")
    table.act(0, any_move(table.view(0))).accepted()
    result = finish(table).need(dict, "result")
    record = table.get("/record").accepted().need(dict)
    expect("record", {"format": 1, "ruleset": "london", "seats": [ADA]}, record)
    expect("the replay", {"to_act": [], "result": result}, _replay(games, record).accepted().json)
    copy = games.create(record | UNMANAGED).view().json
    expect("the game made from the record", {"status": "finished", "result": result}, copy)


def replay_of_a_position(games: Games) -> None:
    """A replay of an unfinished game gives who is to act and a list of moves for each seat."""
    body = london(ADA, BEN, setup=SHORT_GAME, actions=[{"seat": 1, "action": PASS}])
    reply = _replay(games, body).accepted()
    expect("the replay", {"to_act": [0], "result": None}, reply.json)
    expect_actions([DRAW, DRAW | {"to": "A8"}, PASS], reply.objects("legal_actions", 0))
    expect_actions([], reply.objects("legal_actions", 1))


def replay_has_standings(games: Games) -> None:
    """A replay of a record that stops early says how the seats stand."""
    body = london(ADA, BEN, setup=SHORT_GAME, actions=[{"seat": 0, "action": DRAW}])
    standings = {"winners": [0], "ranks": [1, 2], "scores": [{"total": 4}, {"total": 0}]}
    expect("standings", standings, _replay(games, body).accepted().get("standings"))


def replay_names_the_illegal_action(games: Games) -> None:
    """An illegal action in a record gets its rule's code, and its index in a replay."""
    actions = [*passes(2), {"seat": 0, "action": NO_SUCH_SECTION}]
    body = london(setup=SHORT_GAME, actions=actions)
    expect("action_index", 2, _replay(games, body).refused("no_such_section").get("action_index"))
    games.try_create(body).refused("no_such_section")


def unknown_rules_version(games: Games) -> None:
    """A record from rules that the server does not have is never judged under other rules."""
    body = london(format=1, rules_version=9999, seed="example", actions=[])
    _replay(games, body).refused("unsupported_rules_version")


def _replay(games: Games, body: dict[str, Any]) -> Reply:
    return games.server.send("POST", "/v1/replays", body, headers=games.server.key_header)
