"""London's board, proved in play: solo games that between them show every fact of it."""

from collections import Counter, defaultdict
from itertools import combinations
from random import Random

from conformance.reference import in_process
from signalbox_rules import new_game, to_json
from signalbox_sdk._conformance.boards import board_of

BOARD = board_of("london")
STATIONS = {station["id"]: station for station in BOARD["stations"]}
PLACES = {name: complex(station["x"], station["y"]) for name, station in STATIONS.items()}
SECTIONS = [frozenset(section["stations"]) for section in BOARD["sections"]]
SYMBOLS = ("circle", "triangle", "square", "pentagon")
TRIES = 30  # Games played for each that is kept.


def _cross(one, two):
    def straddles(section, other):
        start, end = (PLACES[name] for name in section)
        first, second = (
            ((PLACES[name] - start) * (end - start).conjugate()).imag for name in other
        )
        return first * second < 0

    return straddles(one, two) and straddles(two, one)


def _in_line(start, end):
    step = PLACES[end] - PLACES[start]
    return step.real * step.imag == 0 or abs(step.real) == abs(step.imag)


# The sections, and those that a port might think there are: straight on through a station.
WAYS = [frozenset(pair) for pair in combinations(STATIONS, 2) if _in_line(*pair)]
CROSSING = {way: {section for section in SECTIONS if _cross(way, section)} for way in WAYS}
ONWARD = defaultdict(list)
for way in WAYS:
    for start in way:
        ONWARD[start].append((min(way - {start}), way, way in SECTIONS))


def facts():
    """What must be shown, each with the stations near which that can be done."""
    due = {("drawn", section): section for section in SECTIONS}
    due |= {("crossed", *pair): pair[0] | pair[1] for pair in _crossing_pairs()}
    for name, station in STATIONS.items():
        answers = SYMBOLS if station["symbol"] == "central" else (True, False)
        due |= {("asked", name, answer): {name} for answer in answers}
        others = [district for district in BOARD["districts"] if district != station["district"]]
        due |= {("not in", name, district): {name} for district in others}
    return due


def _crossing_pairs():
    return [pair for pair in combinations(SECTIONS, 2) if pair[1] in CROSSING[pair[0]]]


def section_cases():
    dice, due, number = Random("sections"), facts(), 0
    # It is enough that most false sections are seen to be missing: they decide between equals.
    extras = {("no way", way) for way in WAYS if way not in SECTIONS}
    while due:
        tries = [_play(dice, due) for _ in range(TRIES)]
        game, moves, shown = max(
            tries, key=lambda t: len(t[2] & due.keys()) + len(t[2] & extras) / 9
        )
        if shown & due.keys():
            due = {fact: near for fact, near in due.items() if fact not in shown}
            extras -= shown
            number += 1
            yield _case(f"sheet-{number}", game, moves)


def _play(dice, due):
    setup = {"pencils": dice.sample(BOARD["colors"], 4), "decks": [_deck(dice) for _ in range(4)]}
    game = new_game("london", 1, "sections", None, setup)
    moves, shown, goals = [], set(), {}
    while game.to_act:
        state, legal = game.view(0), to_json(game.legal_actions(0))
        line = state["sheets"][0]["lines"][-1]
        shown |= _shown_by_the_list(state)
        goal = goals.get(state["round"])
        if goal is None or goal in line["stations"]:
            left = [name for fact in due if fact not in shown for name in sorted(due[fact])]
            home = PLACES[line["ends"][-1]]
            some = dice.choices(left or list(STATIONS), k=2)
            goal = goals[state["round"]] = min(some, key=lambda name: abs(PLACES[name] - home))
        appeal = [_appeal(action, goal, due, shown) + 2 * dice.random() for action in legal]
        action = legal[appeal.index(max(appeal))]
        game = game.apply(0, action)
        moves.append({"seat": 0, "action": action})
        if action["type"] == "draw":
            shown.add(("drawn", frozenset((action["from"], action["to"]))))
            shown |= _shown_by_the_score({*line["stations"], action["from"], action["to"]}, due)
    return {"ruleset": "london", "seats": [{"name": "Ada"}], "setup": setup}, moves, shown


def _deck(dice):
    """With an underground card at the bottom, the round has all ten turns."""
    cards = dice.sample(BOARD["cards"], len(BOARD["cards"]))
    return cards if cards[-1].startswith("underground") else _deck(dice)


def _appeal(action, goal, due, shown):
    if action["type"] == "pass":
        return -3
    fact = ("drawn", frozenset((action["from"], action["to"])))
    before, after = (abs(PLACES[action[end]] - PLACES[goal]) for end in ("from", "to"))
    return 6 * (fact in due and fact not in shown) + before - after


def _shown_by_the_list(state):
    """The facts that alone decide whether some draw is among the legal actions."""
    lines, ask, shown = state["sheets"][0]["lines"], state["ask"], set()
    line = lines[-1]
    drawn = {frozenset(section.values()) for each in lines for section in each["sections"]}
    for start in line["stations"] if ask["switch"] and line["stations"] else line["ends"]:
        for end, way, real in ONWARD[start]:
            if end in line["stations"] or way in drawn:
                continue
            symbol, blocking = STATIONS[end]["symbol"], CROSSING[way] & drawn
            answers = ask["symbol"] in ("any", symbol) or symbol == "central"
            if not real and answers and not blocking:
                shown.add(("no way", way))
            elif real and answers and len(blocking) == 1:
                shown |= {("crossed", way, *blocking), ("crossed", *blocking, way)}
            elif real and not blocking and ask["symbol"] != "any":
                shown.add(("asked", end, ask["symbol"] if symbol == "central" else answers))
    return shown


def _shown_by_the_score(stations, due):
    """The moves of a station to another district that would change this line's score."""
    counts = Counter(STATIONS[name]["district"] for name in stations)
    shown = set()
    for name in stations:
        for district in BOARD["districts"]:
            if ("not in", name, district) in due:
                moved = counts + Counter([district]) - Counter([STATIONS[name]["district"]])
                if (len(moved), max(moved.values())) != (len(counts), max(counts.values())):
                    shown.add(("not in", name, district))
    return shown


def _case(name, game, moves):
    match, steps = in_process().start(game), []
    for move in moves:
        before = match.view(0)
        match.apply(**move)
        step = {"legal": before["legal_actions"], **move}
        if move["action"]["type"] == "draw":
            score = match.view(0)["state"]["sheets"][0]["score"]
            drawn = before["state"]["round"] - 1
            lines = [line if index == drawn else {} for index, line in enumerate(score["lines"])]
            scored = {"lines": lines, "tourist_visits": score["tourist_visits"]}
            step["state"] = {"sheets": [{"score": scored}]}
        steps.append(step)
    about = "Recorded from the engine: each section's choices and score, on one solo sheet."
    result = match.view(0)["result"]
    return {"name": name, "description": about, "game": game, "steps": steps, "result": result}
