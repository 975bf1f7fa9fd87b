"""Reads cases: the suite that ships with the kit, or a user's own files."""

import json
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from .._files import Document, FileError, read_documents
from .checks import Check
from .expectations import show
from .play import play

SCHEMA = Path(__file__).with_name("case.schema.json")
SUITE = Path(__file__).with_name("suite")

_DEEPEST = 64
_KINDS = {"object": "an object", "array": "a list", "string": "a string", "integer": "an integer"}


def suite_cases() -> list[Check]:
    """The kit's own cases, named like london/crossing/own-line."""
    return [case for path in _case_files(SUITE) for case in _read(path, _group(path, SUITE), False)]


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


def _group(path: Path, root: Path) -> str:
    return path.relative_to(root).with_suffix("").as_posix()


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
        source = f"{path}:{document.line}"
        cases.append(Check(group, name, case.get("description", ""), partial(play, case), source))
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
    seats = case["game"]["seats"]
    for index, step in enumerate(case["steps"]):
        place, seat = _place(["steps", index]), int(step["seat"])
        if seat >= len(seats):
            return f"{place}: there is no seat {seat}; the game has seats 0 to {len(seats) - 1}"
        if seats[seat].get("bot") or seats[seat].get("open"):
            return f"{place}: seat {seat} is a bot's or open, so the case cannot act for it"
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
