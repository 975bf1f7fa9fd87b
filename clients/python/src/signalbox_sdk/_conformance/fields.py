"""The fields that the contract has, which tell a wrong field from one that a port has added."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from .expectations import ABSENT, Failure, expect, show

FACTS = Path(__file__).with_name("facts")


class Fields:
    """The fields of each object, under the name of the field that holds it.

    An object with no entry, such as a hand, is a map: every key of it counts.
    """

    def __init__(self, known: dict[str, list[str]]) -> None:
        self._known = {name: frozenset(fields) for name, fields in known.items()}

    def trim(self, name: str, value: Any) -> Any:
        """The value, without what the contract leaves to the port."""
        if isinstance(value, list):
            return [self.trim(name, item) for item in value]
        if isinstance(value, dict) and name in self._known:
            known = self._known[name]
            return {key: self.trim(key, item) for key, item in value.items() if key in known}
        return value

    def expect_whole(self, subject: str, name: str, expected: object, actual: object) -> None:
        """Fails unless `actual` matches, and has no further field of the contract."""
        if actual is not ABSENT and json.dumps(expected) == json.dumps(actual):
            return  # The usual outcome, and ten times as fast as a walk.
        expect(subject, expected, actual)
        _expect_no_more(subject, expected, self.trim(name, actual))


def _expect_no_more(subject: str, expected: Any, actual: Any) -> None:
    if isinstance(actual, list):
        for index, (wanted, found) in enumerate(zip(expected, actual, strict=True)):
            _expect_no_more(f"{subject}[{index}]", wanted, found)
    elif isinstance(actual, dict):
        for key, found in actual.items():
            if key in expected:
                _expect_no_more(f"{subject}.{key}", expected[key], found)
            # A typed language writes a field that does not apply as null or empty.
            elif found not in (None, [], {}):
                raise Failure(f"{subject}.{key}", "nothing", show(found))


@cache
def fields_of(ruleset: str) -> Fields:
    return Fields(json.loads((FACTS / "fields.json").read_text("utf-8")).get(ruleset, {}))
