"""Two games that differ only in a secret must look the same to the seat that may not know it."""

from collections.abc import Callable, Iterator
from typing import Any

from .expectations import ABSENT, Failure, canonical_action, show
from .player import Case, whose
from .progress import previews
from .referee import Answer, Json, Match

Sights = list[Json]
_REPLAYS = 2  # Of each game, before a difference counts as a leak.


def sight(match: Match, twin: Case, step: Case, answer: Answer, last: bool) -> Json:
    """All that a step tells the twin's seat and the public, under the start of a subject."""
    seat, accepted = int(twin["seat"]), "refused" not in step
    seen = {
        whose(viewer): match.whole_view(viewer) | (match.whole_event(viewer) if accepted else {})
        for viewer in ((seat, None) if accepted or last else ())
    }
    if step["seat"] == seat:
        seen.setdefault(whose(seat), {})["answer"] = answer.whole
    if last and "previews" in twin:
        asked = previews(match, seat, twin["previews"]) if twin["previews"] else []
        seen[whose(seat)] |= {"progress": match.progress(seat), "previews": asked}
    return seen


def first_leak(
    sights: Sights, play_game: Callable[[], Sights], play_twin: Callable[[], Sights]
) -> tuple[int, Failure] | None:
    """The index of the first step that tells the games apart, and how.

    A port may add ids and times. They are no leak, as they also differ when one game is replayed.
    """
    others = play_twin()
    found = list(_differences(sights, others))
    for first, again in [(sights, play_game), (others, play_twin)] * _REPLAYS:
        if found:
            noise = {place for _, place, *_ in _differences(first, again())}
            found = [difference for difference in found if difference[1] not in noise]
    return next(((index, Failure(place, show(a), show(b))) for index, place, a, b in found), None)


def _differences(first: Sights, second: Sights) -> Iterator[tuple[int, str, Any, Any]]:
    for index, (one, other) in enumerate(zip(first, second, strict=True)):
        for viewer in one | other:
            for place, *values in _unlike("", one.get(viewer, {}), other.get(viewer, {})):
                yield index, viewer + place.removeprefix("."), values[0], values[1]


def _unlike(place: str, first: Any, second: Any) -> Iterator[tuple[str, Any, Any]]:
    if first == second:
        return
    if isinstance(first, dict) and isinstance(second, dict):
        for key in first | second:
            yield from _unlike(f"{place}.{key}", first.get(key, ABSENT), second.get(key, ABSENT))
    elif not (isinstance(first, list) and isinstance(second, list) and len(first) == len(second)):
        yield place, first, second
    elif not (place.endswith(".legal_actions") and _in_order(first) == _in_order(second)):
        for index, pair in enumerate(zip(first, second, strict=True)):
            yield from _unlike(f"{place}[{index}]", *pair)


def _in_order(actions: list[Any]) -> list[str]:
    return sorted(canonical_action(each) if isinstance(each, dict) else "" for each in actions)
