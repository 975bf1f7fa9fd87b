"""Takes the steps of a case in one match, and holds the port to what they expect."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from .expectations import ABSENT, Failure, expect, expect_actions, of_kind, require, show
from .fields import fields_of
from .free_choices import check_free_choices
from .progress import comparable, expect_progress
from .referee import Answer, Json, Match
from .rules import UNCHANGED, about

Case = Mapping[str, Any]


class Player:
    """Takes steps in one match, and asks only for what they expect."""

    def __init__(self, match: Match, ruleset: str, exact: bool | None) -> None:
        self.match = match
        self._ruleset = ruleset
        self._exact = exact
        self._before_refusals: dict[int, Json] = {}

    def take(self, step: Case, refusal_follows: bool = False) -> Answer:
        """A view is the dearest thing to ask for, so a run of refusals has one at its end."""
        seat, match = int(step["seat"]), self.match
        self._expect_choices(seat, step)
        if "refused" in step and seat not in self._before_refusals:
            self._before_refusals[seat] = match.view(seat)
        answer = match.apply(seat, step["action"])
        match.expect_answer(answer, step.get("refused"))
        while self._before_refusals and not refusal_follows:
            viewer, before = self._before_refusals.popitem()
            with about(UNCHANGED):
                _expect_same("after the refusal, ", before, match.view(viewer))
        if "params" in step:
            with about(answer.code):
                self.expect("params", comparable(step["params"]), comparable(answer.params))
        self._expect_event(seat, step)
        if "state" in step:
            self.expect("state", step["state"], match.view(seat).get("state", ABSENT))
        self.expect_views(step.get("views", ()))
        return answer

    def expect(self, name: str, expected: object, actual: object, subject: str = "") -> None:
        if self._exact:
            fields_of(self._ruleset).expect_whole(subject or name, name, expected, actual)
        else:
            expect(subject or name, expected, actual)

    def expect_views(self, views: Sequence[Case]) -> None:
        for expected in views:
            seat = None if expected["seat"] is None else int(expected["seat"])
            view = self.match.view(seat)
            for part in ("result", "state", "to_act"):
                if part in expected:
                    self.expect(part, expected[part], view.get(part, ABSENT), whose(seat) + part)
            if "legal_actions" in expected:
                actions = legal_actions(view) if seat is not None else view.get("legal_actions")
                subject = f"{whose(seat)}legal actions"
                expect_actions(expected["legal_actions"], _objects(actions or []), subject)
            self.expect_free_choices(expected)
            if seat is not None:
                expect_progress(self.match, self._ruleset, seat, expected)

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
            if odd := counts.items() ^ actual.items():
                subject = "the legal actions of each type"
                raise Failure(subject, show(counts), show(actual)).about(min(odd)[0])

    def _expect_event(self, seat: int, step: Case) -> None:
        if "event" in step:
            event = {key: part for key, part in self.match.event(seat).items() if key != "effects"}
            self.expect("event", step["event"], event)
        if "effects" in step:
            actual = self.match.event(seat).get("effects", ABSENT)
            self._expect_effects("effects", step["effects"], actual, "effects")
        if "private_effects" in step:
            given = step["private_effects"]
            by_seat = enumerate(given) if given and isinstance(given[0], list) else [(seat, given)]
            for viewer, effects in by_seat:
                actual = self.match.private_effects(viewer)
                subject = f"{whose(viewer)}private_effects"
                self._expect_effects("private_effects", effects, actual, subject)

    def _expect_effects(self, name: str, expected: list[Any], actual: Any, subject: str) -> None:
        try:
            self.expect(name, expected, actual, subject)
        except Failure as failure:
            pairs = zip_longest(expected, actual if isinstance(actual, list) else ())
            raise failure.about(*next(filter(None, map(_types_if_unlike, pairs)), ())) from None


def _types_if_unlike(pair: tuple[Any, Any]) -> list[object]:
    """The types of an expected effect and the actual one, unless they match."""
    try:
        expect("", *pair)
    except Failure:
        types = [effect.get("type") for effect in pair if isinstance(effect, dict)]
        # Nearly every action has this one, so the other says more.
        return sorted(types, key=lambda kind: kind == "turn_started")
    return []


def legal_actions(view: Json) -> list[Json]:
    return _objects(view.get("legal_actions", ABSENT))


def count_types(actions: Sequence[Json]) -> dict[str, int]:
    return dict(sorted(Counter(str(action.get("type")) for action in actions).items()))


def _objects(value: object) -> list[Json]:
    actions = of_kind("legal_actions", list, value)
    require(set(map(type, actions)) <= {dict}, "legal_actions", "a list of objects", actions)
    return actions


def whose(seat: int | None) -> str:
    return "the public " if seat is None else f"seat {seat}'s "


def _expect_same(prefix: str, expected: Json, actual: Json) -> None:
    if expected != actual:
        for part in expected | actual:
            wanted, found = expected.get(part, ABSENT), actual.get(part, ABSENT)
            if part == "legal_actions" and wanted and found:
                expect_actions(legal_actions(expected), legal_actions(actual), prefix + part)
            else:
                expect(prefix + part, wanted, found, exactly=True)
