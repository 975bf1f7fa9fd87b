"""Actions and their JSON form."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Self

from .errors import InvalidInput, one_of, quote
from .shapes import Choice, Fields, Schema


class Action(ABC):
    """A move. Every action is immutable and hashable, and equal to one that means the same."""

    __slots__ = ()

    type: ClassVar[str]
    _fields: ClassVar[Fields]  # all but `type`
    _example: ClassVar[dict[str, Any]]

    @classmethod
    @abstractmethod
    def _from_fields(cls, fields: dict[str, Any]) -> Self:
        """Build the action from what `_fields` has read."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """The action as it appears over HTTP."""


class ActionForms:
    """Reads and describes the actions of one ruleset."""

    def __init__(self, *kinds: type[Action]) -> None:
        self._kinds = {
            kind.type: (
                kind,
                Fields(
                    {"type": Choice([kind.type]), **kind._fields.required}, kind._fields.optional
                ),
            )
            for kind in kinds
        }

    def read(self, value: object, pointer: str = "") -> Action:
        if not isinstance(value, Mapping):
            raise InvalidInput(pointer, f"An action must be an object, not {quote(value)}.")
        name = value.get("type")
        if not isinstance(name, str) or name not in self._kinds:
            detail = f"Must be one of {one_of(self._kinds)}, not {quote(name)}."
            raise InvalidInput(f"{pointer}/type", detail)
        kind, fields = self._kinds[name]
        return kind._from_fields(fields.read(value, pointer))

    def schemas(self) -> dict[str, Schema]:
        """A JSON Schema for each `type`."""
        return {
            name: fields.schema() | {"description": kind.__doc__ or "", "examples": [kind._example]}
            for name, (kind, fields) in self._kinds.items()
        }


def to_json(value: object) -> Any:
    """Actions, views, results and events, or lists of them, as they appear over HTTP."""
    if isinstance(value, Action):
        return value.to_json()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    raise TypeError(f"A {type(value).__name__} has no JSON form.")
