"""Compares what a port said with what it should have said."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self, TypeVar

T = TypeVar("T")

ABSENT: Any = object()
_LONGEST_VALUE = 400
_SUMS = ("total", "rated_total", "rating", "score", "winners")
_SORTED = json.JSONEncoder(sort_keys=True)
_KINDS = {dict: "an object", list: "a list", str: "a string", int: "an integer", bool: "a boolean"}


class Failure(Exception):
    """The port broke the contract. `step` says what the kit was doing.

    `topics` are the codes and types that the failure is about, from which `rule` is found. An
    `indirect` failure lies on the way to a case's position, so it may have an earlier cause.
    """

    def __init__(self, subject: str, expected: str, actual: str) -> None:
        super().__init__(f"{subject}: expected {expected}, got {actual}")
        self.subject = subject
        self.expected = expected
        self.actual = actual
        self.step: str | None = None
        self.topics: list[str] = []
        self.rule: str | None = None
        self.indirect = False

    def about(self, *topics: object) -> Self:
        self.topics += [topic for topic in topics if isinstance(topic, str)]
        return self


class Skip(Exception):
    """The check does not apply to this run. The message says why."""


@contextmanager
def during(step: str) -> Iterator[None]:
    """Names the step in any failure inside the block."""
    try:
        yield
    except Failure as failure:
        failure.step = failure.step or step
        raise


def show(value: object) -> str:
    """A JSON value on one line of bounded length."""
    text = "nothing" if value is ABSENT else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"


def expect(subject: str, expected: object, actual: object, *, exactly: bool = False) -> None:
    """Fails at the first place where `actual` does not match.

    An object may have more keys than expected, unless it is a hand or `exactly` is set.
    """
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key in sorted(expected | actual if exactly else expected, key=_derivation):
            wanted, found = expected.get(key, ABSENT), actual.get(key, ABSENT)
            if key == "hand" and _canonical(wanted) != _canonical(found):
                raise Failure(f"{subject}.hand", show(wanted), show(found))
            expect(f"{subject}.{key}", wanted, found, exactly=exactly)
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, (wanted, found) in enumerate(zip(expected, actual, strict=True)):
            expect(f"{subject}[{index}]", wanted, found, exactly=exactly)
    # Python holds that True equals 1, and JSON does not.
    elif expected != actual or isinstance(expected, bool) != isinstance(actual, bool):
        raise Failure(subject, show(expected), show(actual))


def _derivation(key: str) -> int:
    """Sums are compared after their parts, so that a failure names the cause."""
    return _SUMS.index(key) + 2 if key in _SUMS else int(key.endswith("points"))


def require(holds: object, subject: str, expected: str, actual: object) -> None:
    """Fails unless `holds`, for an expectation that is easier said in words than as a value."""
    if not holds:
        raise Failure(subject, expected, show(actual))


def of_kind(subject: str, kind: type[T], value: object) -> T:
    """The value, which must be of this JSON type."""
    if type(value) is kind and isinstance(value, kind):
        return value
    raise Failure(subject, _KINDS[kind], show(value))


def expect_actions(
    expected: Sequence[dict[str, Any]],
    actual: Sequence[dict[str, Any]],
    subject: str = "the legal actions",
) -> None:
    """Fails unless `actual` lists each expected action once, and no other."""
    if json.dumps(expected) == json.dumps(actual):
        return  # Most ports keep the reference's order, and this is far quicker.
    wanted = Counter({canonical_action(action) for action in expected})
    found = Counter(map(canonical_action, actual))
    if wanted != found:
        odd = json.loads(min((wanted - found) | (found - wanted)))
        raise Failure(
            subject,
            _tally(wanted.total(), "missing", wanted - found),
            _tally(found.total(), "surplus", found - wanted),
        ).about(odd.get("power"), odd.get("type"))


def _tally(total: int, label: str, odd: Counter[str]) -> str:
    if not odd:
        return f"{total} in all"
    return f"{total} in all; {label}: {show([json.loads(action) for action in sorted(odd)])}"


def canonical_action(action: dict[str, Any]) -> str:
    # The contract lets null stand for an optional field that is left out.
    return _canonical({key: value for key, value in action.items() if value is not None})


def _canonical(value: object) -> str:
    return "" if value is ABSENT else _SORTED.encode(value)
