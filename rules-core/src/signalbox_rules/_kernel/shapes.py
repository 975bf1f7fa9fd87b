"""Shapes of input. One declaration both reads a JSON value and describes it as JSON Schema."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .errors import InvalidInput, child, one_of, quote

Schema = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Shape(ABC):
    about: str = ""

    @abstractmethod
    def read(self, value: object, pointer: str) -> Any:
        """Return the value in its normal form, as plain JSON data, or raise InvalidInput."""

    @abstractmethod
    def _schema(self) -> Schema: ...

    def schema(self) -> Schema:
        return self._schema() | ({"description": self.about} if self.about else {})


def _wrong(pointer: str, wanted: str, value: object) -> InvalidInput:
    return InvalidInput(pointer, f"Must be {wanted}, not {quote(value)}.")


@dataclass(frozen=True)
class Boolean(Shape):
    def read(self, value: object, pointer: str) -> bool:
        if not isinstance(value, bool):
            raise _wrong(pointer, "true or false", value)
        return value

    def _schema(self) -> Schema:
        return {"type": "boolean"}


@dataclass(frozen=True)
class Integer(Shape):
    least: int
    most: int

    def read(self, value: object, pointer: str) -> int:
        if type(value) is not int or not self.least <= value <= self.most:
            raise _wrong(pointer, f"a whole number from {self.least} to {self.most}", value)
        return value

    def _schema(self) -> Schema:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


@dataclass(frozen=True)
class Choice(Shape):
    choices: Sequence[str]

    def read(self, value: object, pointer: str) -> str:
        if not isinstance(value, str) or value not in self.choices:
            raise _wrong(pointer, f"one of {one_of(self.choices)}", value)
        return value

    def _schema(self) -> Schema:
        return {"type": "string", "enum": list(self.choices)}


@dataclass(frozen=True)
class Id(Shape):
    """The id of a thing on the board, in any letter case. The rules judge whether it exists."""

    fold: Callable[[str], str]

    def read(self, value: object, pointer: str) -> str:
        if not isinstance(value, str):
            raise _wrong(pointer, "an id, as text", value)
        return self.fold(value.strip())

    def _schema(self) -> Schema:
        return {"type": "string"}


@dataclass(frozen=True)
class ListOf(Shape):
    item: Shape
    least: int
    most: int
    unique: bool = False

    def read(self, value: object, pointer: str) -> list[Any]:
        size = str(self.most) if self.least == self.most else f"{self.least} to {self.most}"
        if not isinstance(value, list | tuple):
            raise _wrong(pointer, f"a list of {size} items", value)
        if not self.least <= len(value) <= self.most:
            raise InvalidInput(pointer, f"Must have {size} items, not {len(value)}.")
        items = [self.item.read(item, f"{pointer}/{i}") for i, item in enumerate(value)]
        if self.unique:
            for i, item in enumerate(items):
                if item in items[:i]:
                    raise InvalidInput(f"{pointer}/{i}", f"{quote(item)} is listed twice.")
        return items

    def _schema(self) -> Schema:
        schema = {"type": "array", "items": self.item.schema()}
        sizes = {"minItems": self.least, "maxItems": self.most}
        return schema | sizes | ({"uniqueItems": True} if self.unique else {})


@dataclass(frozen=True)
class Fields(Shape):
    """An object with known fields. An optional field that is absent or null is left out."""

    required: Mapping[str, Shape] = field(default_factory=dict)
    optional: Mapping[str, Shape] = field(default_factory=dict)

    def read(self, value: object, pointer: str) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise _wrong(pointer, "an object", value)
        for name in value:
            if name not in self.required and name not in self.optional:
                allowed = one_of([*self.required, *self.optional])
                detail = f"Unknown field {quote(name)}. Allowed: {allowed}."
                raise InvalidInput(child(pointer, name), detail)
        found = {}
        for name, shape in self.required.items():
            if name not in value:
                raise InvalidInput(f"{pointer}/{name}", f'The field "{name}" is required.')
            found[name] = shape.read(value[name], f"{pointer}/{name}")
        for name, shape in self.optional.items():
            if value.get(name) is not None:
                found[name] = shape.read(value[name], f"{pointer}/{name}")
        return found

    def _schema(self) -> Schema:
        properties = {name: shape.schema() for name, shape in self.required.items()}
        properties |= {name: _or_null(shape.schema()) for name, shape in self.optional.items()}
        schema: Schema = {"type": "object", "properties": properties, "additionalProperties": False}
        return schema | ({"required": list(self.required)} if self.required else {})


def _or_null(schema: Schema) -> Schema:
    enum = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return schema | {"type": [schema["type"], "null"]} | enum
