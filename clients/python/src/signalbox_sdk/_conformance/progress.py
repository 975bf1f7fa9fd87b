"""The profile `progress`: what a case expects of a seat's progress and previews."""

from collections.abc import Mapping
from typing import Any

from .expectations import during, expect, require, show
from .referee import Json, Match
from .rules import about
from .ways import check_ways

_CHANCES = ("chance", "extra_chances")
_ROUNDING = 0.0011  # Languages round a half in different directions.


def expect_progress(match: Match, ruleset: str, seat: int, view: Mapping[str, Any]) -> None:
    if "progress" in view:
        progress = match.progress(seat)
        expect("progress", view["progress"], progress)
        if ruleset == "europe":
            check_ways(match.view(seat)["state"], seat, progress)
    if asked := view.get("previews"):
        before = match.view(seat)
        for each, actual in zip(
            asked, previews(match, seat, [a["action"] for a in asked]), strict=True
        ):
            with during(f"seat {seat} previews {show(each['action'])}"):
                _expect_preview(each["preview"], actual)
        match.forget_views()
        with about("preview"):
            expect("after a preview, state", before.get("state"), match.view(seat).get("state"))


def previews(match: Match, seat: int, actions: list[Json]) -> list[Any]:
    found = match.previews(seat, actions)
    require(len(found) == len(actions), "previews", "one for each action", found)
    return found


def _expect_preview(expected: Json, actual: Any) -> None:
    codes = [_field(_field(each, "refused"), "code") for each in (expected, actual)]
    with about(*codes):
        expect("preview.refused.code", *codes)
        if codes[0]:
            params = [_field(each["refused"], "params") or {} for each in (expected, actual)]
            expect("preview.refused.params", *map(comparable, params))
            return
    if isinstance(tunnel := _field(actual, "tunnel"), dict) and (wanted := expected.get("tunnel")):
        tunnel |= {
            name: wanted[name] for name in _CHANCES if _near(wanted.get(name), tunnel.get(name))
        }
    expect("preview", expected, actual)


def comparable(params: Any) -> Any:
    """Which ids are near is a port's own taste, and `allowed` follows its order of actions."""
    if not isinstance(params, dict):
        return params
    facts = {key: fact for key, fact in params.items() if key != "suggestions"}
    if isinstance(facts.get("allowed"), list):
        facts["allowed"] = sorted(facts["allowed"], key=str)
    return facts


def _field(value: Any, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def _near(expected: Any, actual: Any) -> bool:
    if isinstance(expected, list) and isinstance(actual, list):
        return len(expected) == len(actual) and all(map(_near, expected, actual))
    return {type(expected), type(actual)} <= {int, float} and abs(expected - actual) < _ROUNDING
