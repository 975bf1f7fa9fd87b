"""Moves that several rules would refuse, and params that could name one of several things."""

from collections import Counter
from random import Random

from signalbox_rules import to_json

from .making import body, case, cover, cut, history, numbered, reached, whole
from .misses import misses

RULE = "where several refusals apply, the docs' order decides the code and what `params` names"
LONGEST_LEAD_IN = 400
LOOKS = {"london": 60, "europe": 12}  # At so many positions of each sort.


def cause_cases(games):
    dice, looked, pool = Random("causes"), Counter(), []
    games = list(map(whole, games))
    if games[0]["ruleset"] == "europe":
        games += [_starved(dice, number) for number in range(60)]
    for game in sorted(games, key=lambda game: len(game["actions"])):
        for count, position in enumerate(history(cut(game, LONGEST_LEAD_IN))):
            seat = dice.choice(position.to_act or [0])
            looked[sort := _sort(position, seat)] += 1
            if looked[sort] <= LOOKS[position.ruleset]:
                found = misses(position, seat, dice)
                if looked[sort] == 1:
                    found += misses(position, (seat + 1) % position.seats, dice)
                shown = {feature: miss for miss in found for feature in _features(miss)}
                pool.append((shown.keys(), count + 40, (game, count, shown)))
    yield from numbered(_case(*item, new) for item, new in cover(pool))


def _starved(dice, number):
    """The rivals hoard the cards, until seat 0 has one type of action left, or none."""
    options = {"starting_cards": number % 9, "tickets_drawn": 1 + number % 2 * 2}
    game = body("europe", dice.choice([3, 5]), f"starved-{number}", options=options, actions=[])
    hoarding, own = {"draw_card": 1e6, "take_card": 1e3}, {"draw_card": 1e-3, "take_card": 1e-4}
    own |= {kind: dice.choice([1e-6, 1]) for kind in ("build_station", "claim_route")}
    position = reached(game)
    while position.to_act and len(game["actions"]) < 170:
        seat = position.to_act[0]
        legal = position.legal_actions(seat)
        weights = [(hoarding if seat else own).get(action.type, 0.1) for action in legal]
        game["actions"].append({"seat": seat, "action": to_json(dice.choices(legal, weights)[0])})
        position = position.apply(**game["actions"][-1])
    return game


def _features(miss):
    first, *others = miss.causes
    if miss.code in ("not_your_turn", "game_over"):
        return [miss.kind[:2], *((first, other.partition(":")[0]) for other in others[:1])]
    kind = miss.move["action"]["type"]
    pairs = [(first, kind, other) for other in others]
    return [miss.kind, *pairs, *((miss.code, kind, mark) for mark in miss.marks)]


def _sort(position, seat):
    state = position.view(seat)
    if position.ruleset == "london":
        sheet = state["sheets"][seat]
        line = sheet["lines"][-1]
        power = line["power"], line["power_used"], sheet["second_section"] is None
        return power, state["round"], min(state["turn"], 3), state["ask"] and state["ask"]["switch"]
    own = state["seats"][seat]
    piles = state["deck_size"] + state["discard_size"] == 0, state["ticket_pile_size"] == 0
    both_tracks = any(
        f"{name[:-1]}2" in state["routes"] for name in state["routes"] if name[-1] == "1"
    )
    supply = own["stations"], own["trains"] < 4, min(own["cards"], 12) // 4
    if len(types := {action.type for action in position.legal_actions(seat)}) == 1:
        return state["phase"], *types, None in state["face_up"]
    return state["phase"], piles, None in state["face_up"], supply, both_tracks


def _case(game, count, shown, new):
    chosen = list({id(miss): miss for feature, miss in shown.items() if feature in new}.values())
    made = case("position", RULE, cut(game, count), [miss.move for miss in chosen])
    for miss, step in zip(chosen, made["steps"], strict=True):
        assert step.get("refused") == miss.code, (miss, step)
    return made
