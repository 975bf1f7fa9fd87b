"""Whole games with refused actions of every kind mixed in, which must go on as without them."""

from collections import Counter
from random import Random

from conformance.reference import in_process
from signalbox_sdk._conformance.compare.recording import everyone, record_step, record_views
from signalbox_sdk._conformance.player import count_types

from .making import cover, cut, history, numbered, whole
from .misses import misses

RULE = "a refused action changes nothing, so the game goes on exactly as without it"
LONGEST = 420
LIKE_THE_MOVE = 0.25  # The share of moves before which one more refusal resembles the move.
LOOK_EVERY = 10


def refusal_cases(games, marathon=None):
    """The games are chosen to show every way in which hidden state later comes to light."""
    chosen = [game for game in map(whole, games) if len(game["actions"]) <= LONGEST]
    pool = [(_reveals(game), len(game["actions"]) + 60, game) for game in chosen]
    cases = [_mixed("whole-game", game, 0) for game, _ in cover(pool)]
    if marathon:
        cases.append(_mixed("turn-limit", marathon, len(marathon["actions"]) - 8))
    return numbered(cases)


def _reveals(game):
    found, effects, dice = set(), Counter(), Random(0)
    for position in history(game):
        event, state = position.last_event, position.view()
        if event is None:
            continue
        effects.update(effect["type"] for effect in event["effects"])
        found.add((event["action"]["type"], event["action"].get("power")))
        for seat in position.to_act[:1] if dice.random() < 0.1 else ():
            found |= {miss.code for miss in misses(position, seat, dice)}
        if position.ruleset == "europe":
            found.add(("shuffles", min(effects["deck_shuffled"], 3), "deck_empty" in found))
            found.add(
                (
                    "tickets left",
                    state["ticket_pile_size"] > 0,
                    state["options"]["tickets_drawn"] > 1,
                )
            )
            found.add(
                (
                    "tunnel",
                    state["options"]["failed_tunnel"],
                    event["action"]["type"] == "abandon_tunnel",
                )
            )
    if position.to_act:
        return set()
    if position.ruleset == "europe":
        return found | set(effects) | {(state["ending"], min(position.seats, 4))}
    lines = [line for sheet in state["sheets"] for line in sheet["lines"]]
    placed = any(line["circled"] for line in lines) and ("circle", None) not in found
    return found | {("seats", position.seats), ("circle placed", placed), bool(state["powers"])}


def _moment(position, seat):
    """Each kind of refusal is sent once in each sort of moment. Each turn of an ending is one."""
    state = position.view(seat)
    if position.ruleset == "london":
        sheet = state["sheets"][seat]
        closing = state["last_turn"] and len(position.to_act) == 1
        return state["round"], closing, sheet["second_section"] is None, bool(position.to_act)
    empty = state["deck_size"] + state["discard_size"] == 0
    last = state["turns_left"] and min(state["turns_left"], 2)
    ending = (
        (last, state["passes"], max(state["turn"], 998)) if state["phase"] == "turn" else bool(last)
    )
    return state["phase"], empty, ending


def _mixed(name, game, start):
    ruleset, dice, sent, steps = game["ruleset"], Random(game["seed"]), set(), []
    match, moves = in_process().start(cut(game, start)), game["actions"][start:]
    positions = list(history(game))[start:]
    for number, (position, good) in enumerate(zip(positions, [*moves, None], strict=True)):
        seat, action = (good["seat"], good["action"]) if good else (0, None)
        moment, before = _moment(position, seat), len(steps)
        found = misses(position, seat, dice, action)
        alike = [miss for miss in found if _alike(miss.move["action"], action)]
        again = alike[:1] if dice.random() < LIKE_THE_MOVE else []
        waiting = [each for each in range(position.seats) if each not in position.to_act]
        if good and waiting:
            found += misses(position, dice.choice(waiting), dice)
        for miss in [*found, *again]:
            kind = moment, miss.code, miss.kind[1], miss.kind[2] == _own_power(position, seat)
            if kind not in sent or miss in again:
                sent.add(kind)
                steps.append(miss.move | {"refused": miss.code})
        if good:
            refused = len(steps) > before
            counts = (
                {"legal_counts": count_types(match.view(seat)["legal_actions"])} if refused else {}
            )
            step = counts | record_step(match, ruleset, good)
            del step["event"]
            if number % LOOK_EVERY == 0:
                step["state"] = record_views(match, ruleset, [seat])[0]["state"]
            steps.append(step)
    return {
        "name": name,
        "description": f"Recorded from the engine: {RULE}.",
        "exact": True,
        "game": cut(game, start),
        "steps": steps,
        "views": record_views(match, ruleset, everyone(match)),
    }


def _own_power(position, seat):
    return position.ruleset == "london" and (
        position.view()["sheets"][seat]["lines"][-1]["power"] or ""
    )


def _alike(miss, good):
    targets = ("type", "route", "city")
    return good is not None and all(miss.get(name) == good.get(name) for name in targets)
