"""Pairs of games that one seat cannot tell apart, at each hard-to-reach moment.

A twin is made by changing hidden things one at a time. A change stays if all that the seat has
seen so far stays the same.
"""

from hashlib import sha256
from random import Random

from signalbox_rules import IllegalAction, new_game
from signalbox_sdk._conformance.boards import board_of
from signalbox_sdk._conformance.compare.europe import COLORS

from .moments import positions

PROBES = {
    "europe": {"type": "claim_route", "route": "petrograd-stockholm", "cards": {"locomotive": 8}},
    "london": {"type": "draw", "from": "A1", "to": "B1"},
}


def twin_cases(games):
    for position in positions(games):
        game = position["game"]
        mover = game["actions"][-1]["seat"]
        viewers = {"rival": (mover + 1) % len(game["seats"]), "mover": mover}
        # In London every seat sees the same.
        for role in viewers if game["ruleset"] == "europe" else ["rival"]:
            seat, name = viewers[role], f"{position['name']}-{role}"
            twin = (_europe if game["ruleset"] == "europe" else _london)(game, seat, Random(name))
            yield {
                "name": name,
                "description": f"Recorded from the engine: seat {seat} sees the same in two games "
                "that differ only in what is hidden from it.",
                **_last_move_as_step(game, seat),
                "twin": {"seat": seat, **_last_move_as_step(twin, seat)},
            }


def _last_move_as_step(game, seat):
    *actions, last = game["actions"]
    probe = {"seat": seat, "action": PROBES[game["ruleset"]]}
    *_, final = _history(game)
    try:
        final.apply(**probe)
    except IllegalAction as refusal:
        probe["refused"] = refusal.code
    return {"game": game | {"actions": actions}, "steps": [last, probe]}


def _history(game):
    fields = [game.get(name) for name in ("seed", "options", "setup")]
    position = new_game(game["ruleset"], len(game["seats"]), *fields)
    yield position
    for move in game["actions"]:
        position = position.apply(move["seat"], move["action"])
        yield position


def _seen(game, seat):
    try:
        history = list(_history(game))
    except IllegalAction:
        return None
    views = [(each.view(seat), each.result) for each in (history[0], *history[-2:])]
    return views, [(each.last_event, each.private_effects(seat)) for each in history]


def _dealt(items, game, label, field):
    keys = [sha256(f"{game['seed']}/{label}/{i}".encode()).digest() for i in range(len(items))]
    rest = [item for _, item in sorted(zip(keys, items, strict=True))]
    pinned = game.get("setup", {}).get(field, [])
    for item in pinned:
        rest.remove(item)
    return pinned + rest


def _london(game, seat, dice):
    *_, final = _history(game)
    state = final.view()
    cards = board_of("london")["cards"]
    decks = [_dealt(cards, game, f"round/{number}", None) for number in range(1, 5)]
    for index in range(state["round"] - 1, 4):
        shown = len(state["flipped"]) if index == state["round"] - 1 else 0
        hidden = decks[index][shown:]
        decks[index][shown:] = hidden[1:] + hidden[:1]
    setup = {"decks": decks, "pencils": state["sheets"][0]["pencils"]}
    setup |= {name: state[name] for name in ("objectives", "powers") if state[name]}
    twin = game | {"seed": "twin", "setup": setup}
    assert _seen(twin, seat) == _seen(game, seat)
    return twin


def _europe(game, seat, dice):
    tickets = board_of("europe")["tickets"]
    cards = [color for color in COLORS for _ in range(12)] + ["locomotive"] * 14
    setup = {
        "train_cards": _dealt(cards, game, "trains", "train_cards"),
        "tickets": _dealt([t["id"] for t in tickets if not t["long"]], game, "tickets", "tickets"),
        "long_tickets": _dealt([t["id"] for t in tickets if t["long"]], game, "long_tickets", None),
    }
    seen, twin = _seen(game, seat), game | {"setup": setup}

    def kept(changed):
        nonlocal twin
        if same := _seen(changed, seat) == seen:
            twin = changed
        return same

    assert kept(twin)
    kept(twin | {"seed": "twin"})
    for field, original in setup.items():
        for place in range(len(original)):
            pile = twin["setup"][field]
            if pile[place] == original[place]:
                others = [i for i in range(place + 1, len(pile)) if pile[i] != pile[place]]
                # The bottom of a pile is the likeliest to be hidden.
                tries = dice.sample(others[-12:], min(2, len(others)))
                any(kept(_swapped(twin, field, place, other)) for other in tries)
    assert twin["setup"] != setup
    return twin


def _swapped(game, field, first, second):
    pile = list(game["setup"][field])
    pile[first], pile[second] = pile[second], pile[first]
    names = {pile[first]: pile[second], pile[second]: pile[first]}

    def renamed(move):
        if "tickets" not in move["action"]:
            return move
        tickets = [names.get(ticket, ticket) for ticket in move["action"]["tickets"]]
        return move | {"action": move["action"] | {"tickets": tickets}}

    actions = list(map(renamed, game["actions"]))
    return game | {"setup": game["setup"] | {field: pile}, "actions": actions}
