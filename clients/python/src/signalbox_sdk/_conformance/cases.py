"""Reads cases: the suite that ships with the kit, or a user's own files."""

import gzip
import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from .._files import Document, FileError, read_documents
from .boards import board_checks
from .checks import Check
from .expectations import show
from .play import play

SCHEMA = Path(__file__).with_name("case.schema.json")
SUITE = Path(__file__).with_name("suite")

_RECORDED = "*.jsonl.gz"
_STAGES = {
    "rules": -1,
    "recorded-games": 1,
    "recorded-refusals": 2,
    "secrecy": 3,
    "progress": 4,
    "progress-secrecy": 4,
}
_DEEPEST = 64
_KINDS = {
    "object": "an object",
    "array": "a list",
    "string": "a string",
    "integer": "an integer",
    "boolean": "true or false",
}
_OF_ACCEPTED = ("event", "effects", "private_effects")


def rule_checks(progress: bool = False) -> list[Check]:
    """The profile `rules`, and `progress` if asked."""
    checks = [check for check in (*suite_cases(), *board_checks()) if progress or not check.needs]
    return sorted(checks, key=_order)


def _order(check: Check) -> tuple[str, int, str]:
    """Within a game, those first whose failures say the most."""
    ruleset, _, area = check.area.partition("/")
    return ruleset, _STAGES.get(area, 0), area


@cache
def suite_cases() -> Sequence[Check]:
    """The kit's own cases, named like london/crossing/own-line."""
    worked_out = [case for path in _case_files(SUITE) for case in _read(path, _group(path), False)]
    return [*worked_out, *_recorded_cases()]


def _recorded_cases() -> Iterator[Check]:
    for path in sorted(SUITE.rglob(_RECORDED)):
        for number, line in enumerate(gzip.decompress(path.read_bytes()).splitlines(), 1):
            yield _check(_group(path), json.loads(line), f"{path}:{number}")


def export_cases(folder: Path) -> None:
    """Writes the built-in cases, all as plain text, with their schema."""
    skip = shutil.ignore_patterns(_RECORDED)
    shutil.copytree(SUITE, folder, ignore=skip, copy_function=shutil.copyfile, dirs_exist_ok=True)
    for path in SUITE.rglob(_RECORDED):
        (folder / f"{_group(path)}.jsonl").write_bytes(gzip.decompress(path.read_bytes()))
    shutil.copyfile(SCHEMA, folder / SCHEMA.name)


def user_cases(paths: Iterable[Path]) -> list[Check]:
    """The cases in these files, and in the .json and .jsonl files under these folders."""
    files = [file for path in paths for file in (_case_files(path) if path.is_dir() else [path])]
    return [case for path in dict.fromkeys(files) for case in _read(path, str(path), True)]


def _case_files(folder: Path) -> list[Path]:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in (".json", ".jsonl")
        and path.name != SCHEMA.name
        and not path.name.startswith(".")
        and path.is_file()
    ]
    if not files:
        raise FileError(folder, None, "holds no .json or .jsonl file")
    return files


def _group(path: Path) -> str:
    return path.relative_to(SUITE).as_posix().partition(".")[0]


def _check(group: str, case: dict[str, Any], source: str) -> Check:
    return Check(group, case["name"], case.get("description", ""), partial(play, case), source)


def _read(path: Path, group: str, validate: bool) -> list[Check]:
    lines: dict[str, int] = {}
    cases = []
    for document in read_documents(path):
        if validate:
            _validate(document)
        case, name = document.value, document.value["name"]
        if name in lines:
            cause = f"the name {show(name)} is already used on line {lines[name]}"
            raise FileError(path, document.line, cause)
        lines[name] = document.line
        cases.append(_check(group, case, f"{path}:{document.line}"))
    return cases


@cache
def _validator() -> Draft202012Validator:
    return Draft202012Validator(json.loads(SCHEMA.read_text("utf-8")))


def _validate(document: Document) -> None:
    if cause := _fault(document.value):
        name = document.value.get("name")
        case = f"case {show(name)}" if isinstance(name, str) else "the case that starts here"
        raise FileError(document.path, document.line, f"{case}{cause}")


def _fault(case: dict[str, Any]) -> str | None:
    if _too_deep(case):
        return ": is nested too deeply"
    if "ruleset" in case and "game" not in case:
        return ': this is a record or a create body; a case holds it under "game"'
    # A misspelt key explains more than the missing one that it was meant to be.
    errors = sorted(_validator().iter_errors(case), key=lambda e: e.validator == "required")
    if errors:
        return f"{_place(list(errors[0].absolute_path))}: {_explain(errors[0])}"
    if "refused" in case and (case["steps"] or {"result", "views", "twin"} & case.keys()):
        return ": its game is refused, so it can have no steps and expect nothing more"
    if twin := case.get("twin"):
        if not 0 < len(twin["steps"]) == len(case["steps"]):
            return ", twin: needs as many steps as the case, and at least one"
        viewers = [_seat_fault(each["game"], twin["seat"]) for each in (case, twin)]
        if cause := next(filter(None, viewers), None):
            return f", twin: {cause}"
        if cause := _steps_fault(twin):
            return f", twin{cause}"
    return _steps_fault(case)


def _steps_fault(case: dict[str, Any]) -> str | None:
    for index, step in enumerate(case["steps"]):
        if cause := _step_fault(case["game"], step):
            return f"{_place(['steps', index])}: {cause}"
    cause = _views_fault(case["game"], case)
    return cause and f", views: {cause}"


def _step_fault(game: dict[str, Any], step: dict[str, Any]) -> str | None:
    for key, needed in (("params", "refused"), ("among", "legal")):
        if key in step and needed not in step:
            return f"{show(key)} needs {show(needed)}"
    for key in _OF_ACCEPTED:
        if key in step and "refused" in step:
            return f"a refused action has no {show(key)}"
    private, seats = step.get("private_effects", []), game["seats"]
    if lists := sum(isinstance(item, list) for item in private):
        if not lists == len(private) == len(seats):
            return '"private_effects" must be the acting seat\'s, or one list for each seat'
        if cause := next(filter(None, (_seat_fault(game, seat) for seat in range(lists))), None):
            return cause
    return _seat_fault(game, step["seat"]) or _views_fault(game, step)


def _views_fault(game: dict[str, Any], holder: dict[str, Any]) -> str | None:
    for view in holder.get("views", ()):
        if view["seat"] is None and view.keys() & {"progress", "previews"}:
            return "the public has no progress and no previews"
    seats = [view["seat"] for view in holder.get("views", ()) if view["seat"] is not None]
    return next(filter(None, (_seat_fault(game, seat) for seat in seats)), None)


def _seat_fault(game: dict[str, Any], number: float) -> str | None:
    seats, seat = game["seats"], int(number)
    if seat >= len(seats):
        return f"there is no seat {seat}; the game has seats 0 to {len(seats) - 1}"
    if seats[seat].get("bot") or seats[seat].get("open"):
        return f"seat {seat} is a bot's or open, so the case cannot act for it"
    return None


def _too_deep(case: dict[str, Any]) -> bool:
    level: list[Any] = [case]
    for _ in range(_DEEPEST):
        level = [
            item
            for parent in level
            for item in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(item, dict | list)
        ]
    return bool(level)


def _place(path: Sequence[str | int]) -> str:
    """Where a fault lies, with steps counted from 1 as in a failure."""
    parts = []
    if len(path) > 1 and path[0] == "steps":
        parts.append(f"step {int(path[1]) + 1}")
        path = path[2:]
    if path:
        parts.append(".".join(map(str, path)))
    return "".join(f", {part}" for part in parts)


def _explain(error: ValidationError) -> str:
    """jsonschema's own messages quote the whole value, which may be a whole game."""
    rule: Any = error.validator_value
    value: Any = error.instance
    schema: Any = error.schema
    if error.validator == "required":
        return f"{show(next(key for key in rule if key not in value))} is missing"
    if error.validator == "additionalProperties":
        known = list(schema["properties"])
        key = next(key for key in value if key not in known)
        guess = get_close_matches(key, known, n=1)
        advice = f"did you mean {show(guess[0])}?" if guess else f"the keys are {', '.join(known)}"
        return f"unknown key {show(key)}; {advice}"
    if error.validator == "type":
        kinds = [_KINDS.get(kind, kind) for kind in ([rule] if isinstance(rule, str) else rule)]
        return f"must be {' or '.join(kinds)}, not {show(value)[:60]}"
    if error.validator == "minimum":
        return f"must be at least {rule}, not {show(value)}"
    return "must not be empty"
