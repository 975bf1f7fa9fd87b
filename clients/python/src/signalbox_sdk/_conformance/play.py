"""Plays one case against a referee."""

from bisect import bisect_left
from functools import partial

from .expectations import ABSENT, Failure, during, show
from .player import Case, Player
from .referee import Broken, Json, Referee
from .rules import SECRET, name_rule
from .server import NoAnswer
from .twins import first_leak, sight


def play(case: Case, referee: Referee) -> None:
    """Raises Failure at the first step that the referee gets wrong."""
    try:
        _play(case, referee)
    except (Broken, NoAnswer):
        raise
    except Failure as failure:
        name_rule(case["game"]["ruleset"], failure)
        raise


def _play(case: Case, referee: Referee) -> None:
    if "refused" in case:
        with during("creating the game"):
            referee.expect_no_game(case["game"], case["refused"])
        return
    sights: list[Json] = []
    try:
        _walk(case, referee, sights)
    except (Broken, NoAnswer):
        raise
    except Failure as failure:
        _blame_a_refusal(case, referee, len(sights), failure)
        raise
    if twin := case.get("twin"):
        other = {"game": twin["game"], "steps": twin["steps"], "twin": twin}
        games = partial(_sights, case, referee), partial(_sights, other, referee, "twin game")
        if leak := first_leak(sights, *games):
            index, found = leak
            found.step = f"a secret shows in {_name(twin['steps'], index)}, in the twin game"
            raise found.about(SECRET)


def _walk(case: Case, referee: Referee, sights: list[Json], game: str = "game") -> None:
    """Adds a sight for each step that passes. It is empty unless the case has a twin."""
    try:
        player = Player(referee.start(case["game"]), case["game"]["ruleset"], case.get("exact"))
    except Failure as failure:
        failure.step = failure.step or f"creating the {game}"
        failure.indirect = bool(case["game"].get("actions"))
        raise
    steps, twin = case["steps"], case.get("twin")
    for index, step in enumerate(steps):
        try:
            last = index == len(steps) - 1
            answer = player.take(step, not last and "refused" in steps[index + 1])
            sights.append(sight(player.match, twin, step, answer, last) if twin else {})
        except Failure as failure:
            failure.step = _name(steps, index) + ("" if game == "game" else f", in the {game}")
            raise
    with during("after the last step"):
        if "result" in case:
            player.expect("result", case["result"], player.match.any_view().get("result", ABSENT))
        player.expect_views(case.get("views", ()))


def _sights(case: Case, referee: Referee, game: str = "game") -> list[Json]:
    sights: list[Json] = []
    _walk(case, referee, sights, game)
    return sights


def _name(steps: list[Json], index: int) -> str:
    step = steps[index]
    return f"step {index + 1} of {len(steps)}: seat {step['seat']} sends {show(step['action'])}"


def _blame_a_refusal(case: Case, referee: Referee, passed: int, failure: Failure) -> None:
    """What a refusal changed may show only later. Then the case passes without it."""
    steps = case["steps"]
    refused = [index for index in range(passed) if "refused" in steps[index]]

    def fails(kept: int) -> bool:
        left_out = set(refused[kept:])
        rest = [step for index, step in enumerate(steps[: passed + 1]) if index not in left_out]
        ending = case if passed == len(steps) else {key: case.get(key) for key in ("game", "exact")}
        try:
            _walk({**ending, "steps": rest, "twin": None}, referee, [])
        except (Broken, NoAnswer):
            raise
        except Failure:
            return True
        return False

    if refused and not fails(0):
        index = refused[bisect_left(range(1, len(refused)), True, key=fails)]
        cause = f"{_name(steps, index)} and gets {steps[index]['refused']}"
        failure.rule = f"A refused action changes nothing, but this follows from {cause}."
