"""What the makers of cases share: games in the library, a choice that covers, and expectations."""

from collections import Counter
from heapq import heapify, heappop, heappush

from conformance.reference import in_process
from signalbox_rules import IllegalAction, InvalidInput, new_game
from signalbox_sdk._conformance.compare.policy import NAMES
from signalbox_sdk._conformance.compare.recording import record_step, record_views


def body(ruleset, seats, seed, **fields):
    people = [{"name": name} for name in NAMES[:seats]]
    return {"ruleset": ruleset, "seats": people, "seed": seed, **fields}


def move(seat, kind, **fields):
    return {"seat": seat, "action": {"type": kind, **fields}}


def history(game):
    """The position at the deal, and after each of the game's actions."""
    fields = [game.get(name) for name in ("seed", "options", "setup")]
    position = new_game(game["ruleset"], len(game["seats"]), *fields)
    yield position
    for each in game.get("actions", ()):
        position = position.apply(each["seat"], each["action"])
        yield position


def reached(game):
    *_, position = history(game)
    return position


def verdict(position, seat, action):
    try:
        position.apply(seat, action)
    except IllegalAction as refusal:
        return refusal.code
    except InvalidInput:
        return "invalid_request"
    return None


def whole(played):
    """A surveyed game, with all its accepted moves as `actions`."""
    return played.game | {"actions": played.game.get("actions", []) + played.accepted}


def cut(game, count):
    return game | {"actions": game["actions"][:count]}


def cover(pool, times=1):
    """Picks from (features, cost, item) until each feature is shown so many times, or never can be.

    Gives each item with the features that it was picked for.
    """
    shown = Counter()
    queue = [(-len(features) / cost, index) for index, (features, cost, _) in enumerate(pool)]
    heapify(queue)
    while queue:
        _, index = heappop(queue)
        features, cost, item = pool[index]
        new = {feature for feature in features if shown[feature] < times}
        if new and queue and (-len(new) / cost, index) > queue[0]:
            heappush(queue, (-len(new) / cost, index))
        elif new:
            shown.update(features)
            yield item, new


def case(name, rule, game, moves=(), viewers=(), source="the engine"):
    """A case that expects all that comes of the moves, and then these viewers' whole views."""
    ruleset, match = game["ruleset"], in_process().start(game)
    steps = [record_step(match, ruleset, each) for each in moves]
    views = {"views": record_views(match, ruleset, viewers)} if viewers else {}
    about = f"Recorded from {source}: {rule}."
    return {"name": name, "description": about, "exact": True, "game": game, "steps": steps} | views


def numbered(cases):
    """Gives a number to each case's name, so that several may show one rule."""
    counts = Counter()
    for each in sorted(cases, key=lambda each: each["name"]):
        counts[each["name"]] += 1
        yield each | {"name": f"{each['name']}-{counts[each['name']]}"}
