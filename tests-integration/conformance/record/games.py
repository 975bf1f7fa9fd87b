"""Whole seeded games: many are played, and a few are kept that show the most."""

import json
from dataclasses import dataclass, field

from tqdm import tqdm

from conformance.reference import in_process
from signalbox_sdk._conformance.cases import SUITE
from signalbox_sdk._conformance.compare.recording import everyone, record_step, record_views
from signalbox_sdk._conformance.compare.search import policies
from signalbox_sdk._conformance.engine import ANY_SEED
from signalbox_sdk._conformance.player import count_types

from .features import features
from .moments import MOMENTS

FIRST_SEAT = SUITE / "europe" / "first-seat.json"
SURVEYED = {"europe": 90, "london": 60}
# Past the games that each seat count and option need, one is kept if it shows this much a step.
WORTH = 0.15
SHORT_LIST = 12
LOOK_EVERY = 6
LONGEST_LEAD_IN = 500
LONGEST_GAP = 8  # Over HTTP a step is a request, while `actions` are nearly free.


@dataclass
class Played:
    name: str
    game: dict
    moves: list = field(default_factory=list)
    shows: list = field(default_factory=list)  # the features of each move
    accepted: list = field(default_factory=list)
    moments: dict = field(default_factory=dict)  # how many accepted moves lead to each


def survey(ruleset):
    referee, games = in_process(), []
    chosen = policies([ruleset], "recorded", SURVEYED[ruleset])
    for number, policy in enumerate(tqdm(chosen, ruleset, SURVEYED[ruleset], disable=None), 1):
        match = referee.start(policy.game)
        games.append(_play(f"{policy.style}-{number}", policy.game, match, policy.moves(match)))
    return games


def worked_out(ruleset):
    """The worked-out cases reach corners that chance does not, but expect only a part of them."""
    referee = in_process()
    # Only its own cases need the option first_seat, so a port without it fails no others.
    for path in sorted(set((SUITE / ruleset).glob("*.json")) - {FIRST_SEAT}):
        for case in json.loads(path.read_text("utf-8")):
            if "refused" not in case and len(case["game"].get("actions", ())) < LONGEST_LEAD_IN:
                game = {"seed": ANY_SEED} | case["game"]
                match = referee.start(game)
                moves = [{key: step[key] for key in ("seat", "action")} for step in case["steps"]]
                yield _play(f"{path.stem}-{case['name']}", game, match, moves)


def _play(name, game, match, moves):
    played, ruleset = Played(name, game), game["ruleset"]
    for move in moves:
        before = match.view(move["seat"])
        step = record_step(match, ruleset, move)
        after = before if "refused" in step else match.view(move["seat"])
        played.moves.append(move)
        played.shows.append(features(game, before, step, after))
        if "refused" not in step:
            played.accepted.append(move)
            view = match.view(after["to_act"][0]) if after["to_act"] else after
            for moment, (_, holds) in MOMENTS[ruleset].items():
                if moment not in played.moments and holds(view["state"], view, step):
                    played.moments[moment] = len(played.accepted)
    return played


def whole_games(games, others):
    seen = set()
    while True:
        new = [set().union(*played.shows) - seen for played in games]
        due = [sum(feature[0] == "option" for feature in shown) for shown in new]
        worth = [(len(new[i]) + 20 * due[i]) / len(games[i].accepted) for i in range(len(games))]
        worthy = [i for i in range(len(games)) if due[i] or worth[i] >= WORTH]
        if not worthy:
            break
        yield _whole(games[max(worthy, key=worth.__getitem__)], seen)
    # What is left is rare. Each is taken from the game that shows most of it for its length.
    sources = [*games, *others]
    while sources := [played for played in sources if _novel(played, seen)]:
        best = max(sources, key=lambda played: _yield(played, seen))
        yield _rare(best, seen)


def _novel(played, seen):
    return [index for index, shown in enumerate(played.shows) if not shown <= seen]


def _first_stretch(played, seen):
    """The first and the last of some new moves that lie close together."""
    first = last = None
    seen = set(seen)
    for index in _novel(played, seen):
        if last is not None and index - last > LONGEST_GAP:
            break
        if not played.shows[index] <= seen:
            first, last = index if first is None else first, index
            seen |= played.shows[index]
    return first, last


def _yield(played, seen):
    first, last = _first_stretch(played, seen)
    cost = last + len(played.game.get("actions", ())) + 10
    return len(set().union(*played.shows[first : last + 1]) - seen) / cost


def _refused(shown):
    return any(feature[0] == "refused" for feature in shown)


def _whole(played, seen):
    ruleset, match = played.game["ruleset"], in_process().start(played.game)
    steps = []
    for move, shown in zip(played.moves, played.shows, strict=True):
        if not (shown <= seen and _refused(shown)):
            steps.append(_step(match, ruleset, move, not shown <= seen, len(steps)))
        seen |= shown
    seats = len(played.game["seats"])
    return {
        "name": f"whole-{played.name}",
        "description": f"Recorded from the engine: a whole seeded game with {seats} at the table.",
        "exact": True,
        "game": played.game,
        "steps": steps,
        "views": record_views(match, ruleset, everyone(match)),
    }


def _rare(played, seen):
    first, last = _first_stretch(played, seen)
    made = list(zip(played.moves, played.shows, strict=True))
    earlier = [move for move, shown in made[:first] if not _refused(shown)]
    game = played.game | {"actions": played.game.get("actions", []) + earlier}
    match, steps = in_process().start(game), []
    for move, shown in made[first : last + 1]:
        if not shown <= seen:
            steps.append(_step(match, game["ruleset"], move, True, first + len(steps)))
        elif not _refused(shown):
            match.apply(**move)
            steps.append(move)
        seen |= shown
    return {
        "name": f"rare-{played.name}-at-{first + 1}",
        "description": "Recorded from the engine: moments that none of the whole games has.",
        "exact": True,
        "game": game,
        "steps": steps,
    }


def _step(match, ruleset, move, novel, number):
    """A step that shows something new expects two whole views. The others expect what is short."""
    seat = move["seat"]
    legal = match.view(seat)["legal_actions"]
    choices = {"legal": legal} if len(legal) <= SHORT_LIST else {"legal_counts": count_types(legal)}
    if not novel and number % 3:
        choices = {}  # A list is the dearest thing to ask for.
    step = record_step(match, ruleset, move)
    if "refused" in step:
        return step
    if not (novel and (step["private_effects"][seat] or number % LOOK_EVERY == 0)):
        step["private_effects"] = step["private_effects"][seat]
    if novel:
        viewers = [seat, *(match.view(seat)["to_act"][:1] if number % 2 == 0 else [None])]
        views = record_views(match, ruleset, viewers)
        for view in views:
            if len(view["legal_actions"]) > 5 * SHORT_LIST and number % LOOK_EVERY:
                del view["legal_actions"]
        return choices | step | {"views": views}
    del step["event"]
    if number % LOOK_EVERY == 0:
        step["state"] = record_views(match, ruleset, [seat])[0]["state"]
    return choices | step
