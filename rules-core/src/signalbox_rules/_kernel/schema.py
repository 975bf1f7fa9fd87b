"""JSON Schema from Python types. The same types are read by `reading`.

A shape is a TypedDict, a list, a dict, a Literal, a union or a scalar. In `Annotated`, text is its
description, and the markers below say what a type cannot.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

Schema = dict[str, Any]

_SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


@dataclass(frozen=True)
class Range:
    """The bounds of a number."""

    least: float
    most: float


@dataclass(frozen=True)
class Size:
    """The bounds of the length of a list or a text."""

    least: int
    most: int
    unique: bool = False


@dataclass(frozen=True)
class Id:
    """Text that names a thing on the board, in any letter case. The rules judge if it exists."""

    fold: Callable[[str], str]


@dataclass(frozen=True)
class EveryKey:
    """A dict that must have each of the keys that its Literal lists."""


@dataclass(frozen=True)
class Json:
    """A value that is held in another form than its JSON, as a tuple that stands for a list."""

    shape: Any
    load: Callable[[Any], Any]
    dump: Callable[[Any], Any]


Marks = dict[type, Any]


def unwrap(shape: Any) -> tuple[Any, Marks]:
    """The bare type, and its markers by their class. The description is under `str`."""
    origin, args = get_origin(shape), get_args(shape)
    if origin not in (Annotated, NotRequired, Required):
        return shape, {}
    bare, marks = unwrap(args[0])
    return bare, marks | {type(mark): mark for mark in args[1:]}


def is_union(bare: Any) -> bool:
    return get_origin(bare) in (Union, UnionType)


def marked(shape: Any, marks: Marks) -> Any:
    """A member of a union, with the markers that were put on the whole of it."""
    markers = [mark for kind, mark in marks.items() if kind is not str]
    return Annotated[shape, *markers] if markers else shape


def fields_of(bare: Any, marks: Marks) -> tuple[dict[str, Any], list[str]]:
    """The shapes of an object's fields, and the names of the required ones."""
    if is_typeddict(bare):
        fields = get_type_hints(bare, include_extras=True)
        # Under `from __future__ import annotations`, `__required_keys__` misses these two marks.
        said = {Required: True, NotRequired: False}
        return fields, [
            name
            for name, shape in fields.items()
            if said.get(get_origin(shape), name in bare.__required_keys__)
        ]
    keys, item = get_args(bare)
    fields = dict.fromkeys(get_args(keys), item)
    return fields, list(fields) if EveryKey in marks else []


def has_listed_keys(bare: Any) -> bool:
    return get_origin(bare) is dict and get_origin(get_args(bare)[0]) is Literal


class Schemas:
    """Describes what the rules show, with a named schema for each TypedDict.

    Objects stay open to more fields, because later releases may add some.
    """

    def __init__(self, prefix: str = "", location: str = "") -> None:
        self.named: dict[str, Schema] = {}
        self._prefix = prefix
        self._location = location

    def describe(self, shape: Any) -> Schema:
        bare, marks = unwrap(shape)
        schema = self.describe(marks[Json].shape) if Json in marks else self._bare(bare, marks)
        return schema | ({"description": marks[str]} if str in marks else {})

    def _bare(self, bare: Any, marks: Marks) -> Schema:
        origin, args = get_origin(bare), get_args(bare)
        if origin is Literal:
            return {"type": _SCALARS[type(args[0])], "enum": list(args)}
        if is_union(bare):
            return {"anyOf": [self.describe(marked(arg, marks)) for arg in args]}
        if origin is dict:
            schema = {"type": "object", "additionalProperties": self.describe(args[1])}
            return schema | ({} if args[0] is str else {"propertyNames": self.describe(args[0])})
        if is_typeddict(bare):
            return self._reference(bare)
        if origin is list:
            return {"type": "array", "items": self.describe(args[0])} | _bounds(list, marks)
        return {"type": _SCALARS[bare]} | _bounds(bare, marks)

    def _reference(self, bare: Any) -> Schema:
        name = self._prefix + bare.__name__
        if name not in self.named:
            fields, required = fields_of(bare, {})
            self.named[name] = {
                "type": "object",
                "properties": {key: self.describe(shape) for key, shape in fields.items()},
                "required": required,
            } | ({"description": inspect.cleandoc(bare.__doc__)} if bare.__doc__ else {})
        return {"$ref": self._location + name}


class InputSchemas(Schemas):
    """Describes what the rules take, in place. Objects are closed. Optional fields may be null."""

    def _bare(self, bare: Any, marks: Marks) -> Schema:
        if is_typeddict(bare) or has_listed_keys(bare):
            fields, required = fields_of(bare, marks)
            described = {name: self.describe(shape) for name, shape in fields.items()}
            properties = {k: v if k in required else _or_null(v) for k, v in described.items()}
            schema = {"type": "object", "properties": properties, "additionalProperties": False}
            return schema | ({"required": required} if required else {})
        if is_union(bare) and get_args(bare)[1:] == (NoneType,):
            return _or_null(self.describe(marked(get_args(bare)[0], marks)))
        return super()._bare(bare, marks)


def _bounds(bare: Any, marks: Marks) -> Schema:
    if bare in (int, float) and Range in marks:
        return {"minimum": marks[Range].least, "maximum": marks[Range].most}
    if bare in (list, str) and (size := marks.get(Size)):
        of = "Items" if bare is list else "Length"
        unique = {"uniqueItems": True} if size.unique else {}
        return {f"min{of}": size.least, f"max{of}": size.most} | unique
    return {}


def _or_null(schema: Schema) -> Schema:
    if "anyOf" in schema:
        return schema | {"anyOf": [*schema["anyOf"], {"type": "null"}]}
    if "null" in schema["type"]:
        return schema
    enum = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return schema | {"type": [schema["type"], "null"]} | enum
