"""Illegal and malformed are different errors: one is a player's, the other a programmer's."""

import json
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any


class IllegalAction(Exception):
    """A well-formed action that the rules refuse.

    `code` is stable, `detail` is for players, and `params` has its facts as plain JSON data.
    """

    def __init__(self, code: str, detail: str, params: Mapping[str, Any] | None = None) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.params = dict(params or {})

    def __str__(self) -> str:
        return self.detail


class InvalidInput(ValueError):
    """A malformed action, option, setup or snapshot. `pointer` is a JSON Pointer to the fault."""

    def __init__(self, pointer: str, detail: str) -> None:
        super().__init__(pointer, detail)
        self.pointer = pointer
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.pointer}: {self.detail}" if self.pointer else self.detail


class UnsupportedVersion(InvalidInput):
    """A snapshot format or a rules version that only another release knows."""


class UnknownRuleset(InvalidInput):
    """No ruleset with this id is installed."""


class RulesetLoadError(Exception):
    """An installed ruleset package cannot be used. The message names it and the cause."""


def quote(value: object) -> str:
    """Show a caller's value in a message: short, and with no control characters."""
    if isinstance(value, str):
        text = json.dumps(value[:40] + "…" * (len(value) > 40), ensure_ascii=False)
        return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    if isinstance(value, Integral) and not isinstance(value, bool):
        value = int(value)
    if isinstance(value, int) and abs(value) > 10**18:
        return "a very large number"
    if value is None or isinstance(value, int | float):
        return json.dumps(value)
    if isinstance(value, list | tuple):
        is_short = len(value) <= 4 and not any(isinstance(v, list | tuple | dict) for v in value)
        return f"[{', '.join(map(quote, value))}]" if is_short else "a list"
    return "an object" if isinstance(value, dict) else f"a {type(value).__name__}"


def one_of(choices: Iterable[str]) -> str:
    return ", ".join(choices) or "none"


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else "\ufffd" for c in text)


def child(pointer: str, key: object) -> str:
    """Extend a JSON Pointer (RFC 6901)."""
    name = printable(str(key)[:64])
    return f"{pointer}/{name.replace('~', '~0').replace('/', '~1')}"
