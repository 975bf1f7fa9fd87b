"""Plays one case against a referee."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from .expectations import ABSENT, during, expect, expect_actions, of_kind, require, show
from .fields import fields_of
from .free_choices import check_free_choices
from .referee import Json, Match, Referee

Case = Mapping[str, Any]


def play(case: Case, referee: Referee) -> None:
    """Raises Failure at the first step that the referee gets wrong."""
    with during("creating the game"):
        if "refused" in case:
            referee.expect_no_game(case["game"], case["refused"])
            return
        player = Player(referee.start(case["game"]), case["game"]["ruleset"], case.get("exact"))
    steps, twin, sights = case["steps"], case.get("twin"), []
    for number, step in enumerate(steps, 1):
        with during(_name(step, number, len(steps))):
            params = player.take(step)
            if twin:
                sights.append(_sight(player.match, twin["seat"], step, params))
    with during("after the last step"):
        if "result" in case:
            player.expect("result", case["result"], player.match.any_view().get("result", ABSENT))
        player.expect_views(case.get("views", ()))
    if twin:
        _play_twin(case, sights, referee)


def _name(step: Case, number: int, total: int) -> str:
    return f"step {number} of {total}: seat {step['seat']} sends {show(step['action'])}"


class Player:
    """Takes steps in one match, and asks only for what they expect."""

    def __init__(self, match: Match, ruleset: str, exact: bool | None) -> None:
        self.match = match
        self._ruleset = ruleset
        self._exact = exact

    def take(self, step: Case) -> Json:
        """Gives the params of a refusal."""
        seat, match = int(step["seat"]), self.match
        self._expect_choices(seat, step)
        before = match.view(seat) if "refused" in step else None
        answer = match.apply(seat, step["action"])
        match.expect_answer(answer, step.get("refused"))
        if before is not None:
            _expect_same("after the refusal, ", before, match.view(seat))
        if "params" in step:
            self.expect("params", _comparable(step["params"]), _comparable(answer.params))
        self._expect_event(seat, step)
        if "state" in step:
            self.expect("state", step["state"], match.view(seat).get("state", ABSENT))
        self.expect_views(step.get("views", ()))
        return answer.params

    def expect(self, name: str, expected: object, actual: object, subject: str = "") -> None:
        if self._exact:
            fields_of(self._ruleset).expect_whole(subject or name, name, expected, actual)
        else:
            expect(subject or name, expected, actual)

    def expect_views(self, views: Sequence[Case]) -> None:
        for expected in views:
            seat = None if expected["seat"] is None else int(expected["seat"])
            view = self.match.view(seat)
            for part in ("state", "to_act", "result"):
                if part in expected:
                    self.expect(part, expected[part], view.get(part, ABSENT), _whose(seat) + part)
            if "legal_actions" in expected:
                actions = legal_actions(view) if seat is not None else view.get("legal_actions")
                subject = f"{_whose(seat)}legal actions"
                expect_actions(expected["legal_actions"], _objects(actions or []), subject)
            self.expect_free_choices(expected)

    def expect_free_choices(self, expected: Case) -> None:
        """A whole view leaves out what a port may choose, so that is checked for truth."""
        whole = self._exact and expected.get("state") and expected.get("result")
        if whole and self._ruleset == "europe":
            check_free_choices(self.match.view(expected["seat"]))

    def _expect_choices(self, seat: int, step: Case) -> None:
        if "legal" in step:
            among = step.get("among", {}).items()
            listed = legal_actions(self.match.view(seat))
            chosen = [a for a in listed if all(a.get(key) == value for key, value in among)]
            expect_actions(step["legal"], chosen)
        if "legal_counts" in step:
            counts = {kind: n for kind, n in sorted(step["legal_counts"].items()) if n}
            actual = count_types(legal_actions(self.match.view(seat)))
            require(actual == counts, "the legal actions of each type", show(counts), actual)

    def _expect_event(self, seat: int, step: Case) -> None:
        if "event" in step:
            event = {key: part for key, part in self.match.event(seat).items() if key != "effects"}
            self.expect("event", step["event"], event)
        if "effects" in step:
            self.expect("effects", step["effects"], self.match.event(seat).get("effects", ABSENT))
        if "private_effects" in step:
            given = step["private_effects"]
            by_seat = enumerate(given) if given and isinstance(given[0], list) else [(seat, given)]
            for viewer, effects in by_seat:
                actual = self.match.private_effects(viewer)
                self.expect("private_effects", effects, actual, f"{_whose(viewer)}private_effects")


def _comparable(params: Json) -> Json:
    """Which ids are near is a port's own taste, and `allowed` follows its order of actions."""
    facts = {key: fact for key, fact in params.items() if key != "suggestions"}
    if isinstance(facts.get("allowed"), list):
        facts["allowed"] = sorted(facts["allowed"], key=str)
    return facts


def legal_actions(view: Json) -> list[Json]:
    return _objects(view.get("legal_actions", ABSENT))


def count_types(actions: Sequence[Json]) -> dict[str, int]:
    return dict(sorted(Counter(str(action.get("type")) for action in actions).items()))


def _objects(value: object) -> list[Json]:
    actions = of_kind("legal_actions", list, value)
    require(set(map(type, actions)) <= {dict}, "legal_actions", "a list of objects", actions)
    return actions


def _whose(seat: int | None) -> str:
    return "the public " if seat is None else f"seat {seat}'s "


def _expect_same(prefix: str, expected: Json, actual: Json) -> None:
    if expected != actual:
        for part in expected | actual:
            wanted, found = expected.get(part, ABSENT), actual.get(part, ABSENT)
            if part == "legal_actions" and wanted and found:
                expect_actions(legal_actions(expected), legal_actions(actual), prefix + part)
            else:
                expect(prefix + part, wanted, found, exactly=True)


def _sight(match: Match, seat: int, step: Case, params: Json) -> dict[str, Json]:
    """All that a step lets one seat and the public know, added fields included."""
    sight = {
        _whose(viewer): {k: part for k, part in match.view(viewer).items() if k != "decision"}
        for viewer in (seat, None)
    }
    if "refused" not in step:
        own = {"event": match.event(seat), "private_effects": match.private_effects(seat)}
        sight[_whose(seat)] |= own
    elif step["seat"] == seat:
        sight[_whose(seat)]["params"] = params
    return sight


def _play_twin(case: Case, sights: list[dict[str, Json]], referee: Referee) -> None:
    twin = case["twin"]
    with during("creating the twin game"):
        player = Player(referee.start(twin["game"]), twin["game"]["ruleset"], exact=False)
    for number, (step, first) in enumerate(zip(twin["steps"], sights, strict=True), 1):
        leak = f"a secret shows in {_name(step, number, len(sights))}, in the twin game"
        with during(leak):
            second = _sight(player.match, twin["seat"], step, player.take(step))
            for viewer, seen in first.items():
                _expect_same(viewer, seen, second[viewer])
