"""Quick random games of London, with a taste for some stations, and a climb toward a goal."""

from collections import Counter

from signalbox_rules import to_json

from .making import body, history, reached
from .misses import BESIDE, LONDON, PLACES, STATIONS

SITES = {name for name, station in STATIONS.items() if station["tourist"]}
TRAITS = (
    "tourist",
    "thames",
    "shared",
    "crowded",
    "center",
    "new district",
    "same district",
    "pass",
)


def long_deal(dice, seats, **options):
    """A game in which every round has its ten turns."""
    decks = []
    for _ in range(4):
        deck = dice.sample(LONDON["cards"], 11)
        deck.append(deck.pop(next(i for i, card in enumerate(deck) if card.startswith("under"))))
        decks.append(deck)
    seed = f"sheet-{dice.randrange(10**6)}"
    return body("london", seats, seed, options=options, setup={"decks": decks}, actions=[])


def any_taste(dice):
    return {trait: dice.choice([1, 1, 4, 20]) for trait in TRAITS} | {"pass": 0.01}


def play_on(game, taste, dice):
    """The game played to its end, and that position. A circle is left to place itself."""
    position, actions = reached(game), list(game["actions"])
    while position.to_act:
        seat = position.to_act[0]
        lines = position.view()["sheets"][seat]["lines"]
        before = Counter(station for line in lines[:-1] for station in line["stations"])
        districts = Counter(STATIONS[station]["district"] for station in lines[-1]["stations"])
        reach = {STATIONS[station]["district"] for station in before}
        legal = [action for action in position.legal_actions(seat) if action.type != "circle"]
        weights = [_appeal(action, taste, before, districts, reach) for action in legal]
        if pull := taste.get("toward sites"):
            sites = SITES - {*lines[-1]["stations"]}
            near = [action.type == "draw" and sites & {*BESIDE[action.to]} for action in legal]
            weights = [w * (pull if n else 1) for w, n in zip(weights, near, strict=True)]
        (action,) = dice.choices(legal, weights)
        actions.append({"seat": seat, "action": to_json(action)})
        position = position.apply(seat, action)
    return game | {"actions": actions}, position


def _appeal(action, taste, before, districts, reach):
    if action.type == "pass":
        return taste["pass"]
    station = STATIONS[action.to]
    district = station["district"]
    powers = {
        "tourist": station["tourist"],
        "thames": LONDON["sections"][PLACES[frozenset((action.from_, action.to))]]["thames"],
        "shared": before[action.to] == 1,
        "crowded": before[action.to] > 1,
        "center": district == "center" and action.to not in before,
        "new district": (district not in districts) * (1 + (district not in reach)),
        "same district": districts[district] == max(districts.values(), default=None),
    }
    appeal = 1.0
    for trait, power in powers.items():
        appeal *= taste[trait] ** power
    return appeal


def climb(game, goal, taste, dice, tries):
    """Plays the end of the best game so far again and again. Gives every game that it tried."""
    best, height = game, None
    for number in range(tries):
        # Early rounds first: to change one is to lose all that follows it.
        keep = int(len(best["actions"]) * min(0.95, number / tries) * dice.uniform(0.6, 1))
        tried, position = play_on(best | {"actions": best["actions"][:keep]}, taste, dice)
        yield tried, position
        if height is None or goal(position) >= height:
            best, height = tried, goal(position)


def by_turn(game):
    """Each move with the number of its turn, by which sheets of separate games can be merged."""
    return [
        (before.turn_id, each) for before, each in zip(history(game), game["actions"], strict=False)
    ]
