"""Pairs of games that one seat cannot tell apart.

A leak sends some secret along some channel: an effect, a refusal, the state in one phase. So the
hidden cards and tickets of many positions are dealt again, and pairs are kept until every secret
differs while every channel is open.
"""

from collections import Counter
from functools import cache
from hashlib import sha256
from itertools import combinations, pairwise, product
from random import Random

from signalbox_rules import IllegalAction, to_json
from signalbox_sdk._conformance.compare.europe import COLORS

from .making import cover, cut, history, move, numbered, whole
from .misses import LONDON, ROUTES, TICKETS, WILD, misses
from .networks import parts_of

LONGEST_LEAD_IN = 330
POSITIONS = 2  # For each channel.
DEALS = 4
MOST_PREVIEWS = 40
# These need a long game, so they are tried with the effects alone, and the views that follow.
LATE = {"tickets joined", "ticket just joined", "tickets completed"}


def twin_cases(games):
    """The cases of the profile `rules`, and those of `progress`."""
    dice, opened, pool = Random("twins"), Counter(), []
    games = [cut(game, LONGEST_LEAD_IN) for game in map(whole, games)]
    places = [
        (count, index, position)
        for index, game in enumerate(games)
        for count, position in enumerate(history(game))
        if count
    ]
    for count, index, position in sorted(places, key=lambda place: place[:2]):
        mover = position.last_event["seat"]
        others = [seat for seat in (*position.to_act, *range(position.seats)) if seat != mover]
        for seat in (mover, *others[:1]):
            moment, stake = _moment(position, seat), _at_stake(position, seat)
            look = dice.random() < 0.04 or any(opened[each, stake] < POSITIONS for each in moment)
            probes = _probes(position, seat, dice) if look else {}
            channels = moment | probes.keys()
            if any(opened[channel, stake] < POSITIONS for channel in channels):
                opened.update((channel, stake) for channel in channels)
                for pair, differing in _pairs(cut(games[index], count), seat, dice):
                    effects = [channel for channel in moment if channel[0] == "effect"]
                    features = {*product(effects, differing), *product(channels, differing - LATE)}
                    pool.append((features, count + 60, (pair, seat, position, probes)))
    secrecy = [_case(*item, new) for item, new in cover(pool)]
    asked = [
        (
            {pair for pair in features if pair[0][0] == "state" or pair[0][1] == "route_claimed"},
            cost,
            item,
        )
        for features, cost, item in pool
    ]
    progress = [_with_previews(*item[:3], dice) for item, _ in cover(asked)]
    return numbered(secrecy), numbered(progress)


def _moment(position, seat):
    event, state = position.last_event, position.view(seat)
    own, action = event["seat"] == seat, event["action"]
    effects = [*event["effects"], *position.private_effects(seat)]
    found = {("effect", effect["type"], own) for effect in effects}
    found.add(("action", action["type"], action.get("power"), own))
    due = seat in position.to_act
    if position.ruleset == "london":
        sheet, ask = state["sheets"][seat], state["ask"] or {}
        sorts = [("round", state["round"], state["last_turn"]), ("switch", ask.get("switch"))]
        sorts += [
            ("second", sheet["second_section"] is None),
            ("power", sheet["lines"][-1]["power"]),
        ]
        return found | {("state", *sort, due) for sort in sorts}
    found.add(("tunnel", action["type"], state["tunnel"] and state["tunnel"]["outcome"], own))
    if action["type"] == "abandon_tunnel":
        found.add(("abandoned", state["options"]["failed_tunnel"], own))
    sorts = [state["phase"], state["turns_left"] and min(state["turns_left"], 2), state["ending"]]
    sorts += [("deck", state["deck_size"] > 0), ("pile", state["ticket_pile_size"] > 0)]
    sorts += [("stations", state["seats"][seat]["stations"] < 3), ("seats", position.seats > 2)]
    return found | {("state", sort, due) for sort in sorts}


def _at_stake(position, seat):
    """Some secrets differ only at rare positions: whether a ticket is joined, or was just now."""
    if position.ruleset == "london":
        return None
    rival, event = _rival(position, seat), position.last_event
    if event["seat"] == rival and "tunnel" in event["action"]["type"]:
        return position.view()["tunnel"]["extra"], position.options["failed_tunnel"]
    now, before = _joinable(position, rival)
    return bool(now), now != before


def _joinable(position, seat):
    """The tickets that the seat's routes join, and those that they joined before the last move."""
    own = frozenset(name for name, owner in position.view()["routes"].items() if owner == seat)
    claimed = {e["route"] for e in position.last_event["effects"] if e["type"] == "route_claimed"}
    return _joined_by(own), _joined_by(own - claimed)


@cache
def _joined_by(names):
    parts = parts_of([ROUTES[name] for name in names])
    return {t["id"] for t in TICKETS.values() if any(p.issuperset(t["cities"]) for p in parts)}


def _probes(position, seat, dice):
    """One move for each kind of refusal."""
    phase, found = position.view().get("phase"), {}
    for miss in misses(position, seat, dice):
        tunnel = ROUTES.get(miss.move["action"].get("route"), {}).get("tunnel")
        early = miss.code in ("not_your_turn", "game_over", "wrong_phase")
        found[miss.causes[0], miss.kind[1], phase if early else tunnel] = miss
    return found


def _pairs(game, seat, dice):
    """Each two deals that look the same to the seat, with the secrets in which they differ."""
    london, positions = game["ruleset"] == "london", list(history(game))
    secrets = _london_secrets if london else _europe_secrets
    seen, deals = _seen(positions, seat), [(game, secrets(positions, seat))]
    for number in range(DEALS):
        deal = (_london_deal if london else _europe_deal)(game, positions, seat, dice)
        for twin in (deal | {"seed": f"twin-{number}"}, deal):
            try:
                others = list(history(twin))
            except IllegalAction:
                continue
            if _seen(others, seat) == seen:
                deals.append((twin, secrets(others, seat) | {"seed": twin["seed"]}))
                break
    for (first, ours), (second, theirs) in combinations(deals, 2):
        ours = {"seed": first["seed"]} | ours
        yield (first, second), {name for name in ours if ours[name] != theirs[name]}


def _seen(positions, seat):
    views = [(each.view(seat), each.result) for each in (positions[0], *positions[-2:])]
    return views, [(each.last_event, each.private_effects(seat)) for each in positions]


def _case(pair, seat, position, probes, new):
    channels = {channel for channel, _ in new}
    moves = [miss.move | {"refused": miss.code} for key, miss in probes.items() if key in channels]
    if any(each["refused"] == "ticket_not_offered" for each in moves):
        # Its refusal must not tell where a ticket is.
        offered = [ticket["id"] for ticket in position.view(seat)["offered_tickets"]]
        strays = dict.fromkeys(name for game in pair for name in _ticket_places(game, seat))
        moves += [
            move(seat, "keep_tickets", tickets=[name]) | {"refused": "ticket_not_offered"}
            for name in strays
            if name not in offered
        ]
    ours, theirs = (
        {"game": cut(game, -1), "steps": [game["actions"][-1], *moves]} for game in pair
    )
    last = position.last_event
    whose = "own" if last["seat"] == seat else "rivals"
    return {
        "name": f"after-{whose}-{last['action']['type']}".replace("_", "-"),
        "description": f"Recorded from the engine: seat {seat} and the public are told the same in "
        "two games that differ only in what is hidden from them.",
        **ours,
        "twin": {"seat": seat, **theirs},
    }


def _with_previews(pair, seat, position, dice):
    made = _case(pair, seat, position, {}, ())
    legal = to_json(position.legal_actions(seat))
    wrong = [miss.move["action"] for miss in misses(position, seat, dice)[:-1]]
    one_of_each = {(a["type"], ROUTES.get(a.get("route"), {}).get("tunnel")): a for a in legal}
    actions = [*one_of_each.values(), *dice.sample(legal, min(len(legal), 10)), *wrong]
    made["twin"]["previews"] = actions[:MOST_PREVIEWS]
    about = f"seat {seat}'s progress and previews are the same in games that it cannot tell apart"
    return made | {"description": f"Recorded from the engine: {about}."}


def _dealt(items, game, label, pinned=()):
    keys = [sha256(f"{game['seed']}/{label}/{i}".encode()).digest() for i in range(len(items))]
    rest = [item for _, item in sorted(zip(keys, items, strict=True))]
    for item in pinned:
        rest.remove(item)
    return [*pinned, *rest]


def _reorder(pile, places, dice):
    items = [pile[place] for place in places]
    dice.shuffle(items)
    for place, item in zip(places, items, strict=True):
        pile[place] = item


def _decks(game):
    seeded = [_dealt(LONDON["cards"], game, f"round/{number}") for number in range(1, 5)]
    return [list(deck) for deck in game.get("setup", {}).get("decks", seeded)]


def _london_deal(game, positions, seat, dice):
    state, decks = positions[-1].view(), _decks(game)
    for index in range(state["round"] - 1, 4):
        shown = len(state["flipped"]) if index == state["round"] - 1 else 0
        _reorder(decks[index], range(shown, 11), dice)
    setup = {"decks": decks, "pencils": state["sheets"][0]["pencils"]}
    setup |= {name: state[name] for name in ("objectives", "powers") if state[name]}
    return game | {"setup": setup}


def _london_secrets(positions, seat):
    state = positions[-1].view()
    # A snapshot has a letter for each card, which is a capital for an underground one.
    decks = positions[-1].snapshot()["state"]["decks"].split()[state["round"] - 1 :]
    found = {}
    for name, deck in {
        "now": decks[0][len(state["flipped"]) :],
        "next": "".join(decks[1:2]),
    }.items():
        played = deck.rstrip("ctspjx")
        found |= {
            (name, "symbol"): deck[:1].lower(),
            (name, "underground"): deck[:1].isupper(),
            (name, "switch next"): deck[:1] == "x",
            (name, "second"): deck[1:2],
            (name, "bottom"): deck[-1:],
            (name, "turns"): len(played.replace("x", "")),
            (name, "switch comes"): "x" in played,
        }
    return found | {"last deck": decks[-1]}


def _europe_deal(game, positions, seat, dice):
    """Deals again each card and ticket that the seat has not seen, and no payment has shown."""
    setup, first = game.get("setup", {}), positions[0].view()
    cards = [color for color in COLORS for _ in range(12)] + [WILD] * 14
    deck = _dealt(cards, game, "trains", setup.get("train_cards", ()))
    size = first["options"]["starting_cards"]
    hidden = [list(range(each * size, (each + 1) * size)) for each in range(positions[0].seats)]
    known, undrawn = [Counter() for _ in hidden], list(range(110 - first["deck_size"], 110))
    for before, after in pairwise(positions):
        event = after.last_event
        mover, action = event["seat"], event["action"]
        if any(effect["type"] == "deck_shuffled" for effect in event["effects"]):
            undrawn = []
        if action["type"] == "draw_card":
            hidden[mover] += undrawn[:1]
        if undrawn:
            del undrawn[: before.view()["deck_size"] - after.view()["deck_size"]]
        known[mover].update(e["card"] for e in event["effects"] if e["type"] == "card_taken")
        for card, count in (Counter(action.get("cards", {})) - known[mover]).items():
            for place in [place for place in hidden[mover] if deck[place] == card][:count]:
                hidden[mover].remove(place)
        known[mover] -= Counter(action.get("cards", {}))
    del hidden[seat]
    _reorder(deck, [place for places in (*hidden, undrawn) for place in places], dice)
    tickets, actions = _deal_tickets(game, positions, seat, dice)
    return game | {"setup": {"train_cards": deck, **tickets}, "actions": actions}


def _deal_tickets(game, positions, seat, dice):
    final, setup, names, piles = positions[-1], game.get("setup", {}), {}, {}
    shown = [seat] if final.to_act else range(final.seats)
    seen = {t["id"] for position in positions for t in position.view(seat)["offered_tickets"]}
    seen |= {ticket["id"] for each in shown for ticket in final.view(each)["tickets"]}
    rival = _rival(final, seat)
    held = {t["id"] for part in ("tickets", "offered_tickets") for t in final.view(rival)[part]}
    now, earlier = _joinable(final, rival)
    lucky = dice.random() < 0.5  # Then the rival gets tickets that its routes join.
    for field, long in (("tickets", False), ("long_tickets", True)):
        ids = [name for name, ticket in TICKETS.items() if ticket["long"] == long]
        pile = _dealt(ids, game, field, setup.get(field, ()))
        old = sorted((name for name in pile if name not in seen), key=lambda name: name not in held)
        new = dice.sample(old, len(old))
        new.sort(key=lambda name: lucky and (name not in now, name in earlier))
        names |= dict(zip(old, new, strict=True))
        piles[field] = [names.get(name, name) for name in pile]
    actions = []
    for before, each in zip(positions, game["actions"], strict=False):
        if kept := [name.strip().lower() for name in each["action"].get("tickets", ())]:
            if each["seat"] not in shown and dice.random() < 0.7:
                offered = [ticket["id"] for ticket in before.view(each["seat"])["offered_tickets"]]
                kept = dice.sample(offered, len(kept))
            each = move(each["seat"], "keep_tickets", tickets=[names.get(n, n) for n in kept])
        actions.append(each)
    return piles, actions


def _rival(position, seat):
    """The one that a leak is likeliest to be about."""
    seats = (position.last_event["seat"], *position.to_act, *range(position.seats))
    return next(each for each in seats if each != seat)


def _ticket_places(game, seat):
    *_, position = history(game)
    view, pile = position.view(_rival(position, seat)), position.snapshot()["state"]["ticket_pile"]
    places = (view["tickets"][:2], view["offered_tickets"][:2])
    return [ticket["id"] for place in places for ticket in place] + pile[:1]


def _europe_secrets(positions, seat):
    before, position = positions[-2:]
    rival, hidden = _rival(position, seat), position.snapshot()["state"]
    view, standings = position.view(rival), position.standings()
    deck, pile, hand = hidden["deck"], hidden["ticket_pile"], view["hand"]
    held, offered = ([TICKETS[t["id"]] for t in view[x]] for x in ("tickets", "offered_tickets"))
    drawn = [effect.get("card") for effect in position.private_effects(rival)]

    def types(position):
        return {action.type for action in position.legal_actions(rival)}

    return {
        "top card": deck[:1],
        "top card is wild": deck[:1] == "L",
        "wild cards on top": deck[:3].count("L"),
        "bottom card": deck[-1:],
        "wild cards in the deck": deck.count("L"),
        "colours in the deck": sorted(deck),
        "top ticket": pile[:1],
        "bottom ticket": pile[-1:],
        "tickets in the pile": sorted(pile),
        "wild cards in hand": hand.get(WILD, 0),
        "any wild card": WILD in hand,
        "colours in hand": len(hand),
        "most of a colour": max([0, *hand.values()]),
        "card drawn": drawn,
        "wild card drawn": WILD in drawn,
        "choices": len(position.legal_actions(rival)),
        "types of choice": types(position),
        "types of choice before": types(before),
        "tickets' points": sum(ticket["points"] for ticket in held),
        "long ticket kept": any(ticket["long"] for ticket in held),
        "offer's points": sum(ticket["points"] for ticket in offered),
        "tickets joined": sum(ticket["joined"] for ticket in view["tickets"]),
        "ticket just joined": [t["joined"] for t in view["tickets"] if t["joined"]]
        != [t["joined"] for t in before.view(rival)["tickets"] if t["joined"]],
        "tickets completed": standings["scores"][rival]["tickets_completed"],
        "leader": standings["winners"],
    }
