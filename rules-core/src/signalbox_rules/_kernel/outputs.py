"""JSON Schema for what the rules show. Views, results and effects are TypedDicts."""

import inspect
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

from .shapes import Schema

_SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


class OutputSchemas:
    """Collects a named schema for each TypedDict. Text in `Annotated` becomes a description.

    Objects stay open to more fields, because later releases may add some.
    """

    def __init__(self, prefix: str, location: str) -> None:
        self.named: dict[str, Schema] = {}
        self._prefix = prefix
        self._location = location

    def describe(self, kind: Any) -> Schema:
        origin, args = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.describe(args[0]) | {"description": args[1]}
        if origin in (NotRequired, Required):
            return self.describe(args[0])
        if origin is Literal:
            return {"type": _SCALARS[type(args[0])], "enum": list(args)}
        if origin in (Union, UnionType):
            return {"anyOf": [self.describe(arg) for arg in args]}
        if origin is list:
            return {"type": "array", "items": self.describe(args[0])}
        if origin is dict:
            schema = {"type": "object", "additionalProperties": self.describe(args[1])}
            return schema | ({} if args[0] is str else {"propertyNames": self.describe(args[0])})
        if is_typeddict(kind):
            return self._reference(kind)
        return {"type": _SCALARS[kind]}

    def _reference(self, kind: Any) -> Schema:
        name = self._prefix + kind.__name__.removeprefix(self._prefix)
        if name not in self.named:
            hints = get_type_hints(kind, include_extras=True)
            self.named[name] = {
                "type": "object",
                "properties": {key: self.describe(hint) for key, hint in hints.items()},
                "required": [k for k, hint in hints.items() if get_origin(hint) is not NotRequired],
            } | ({"description": inspect.cleandoc(kind.__doc__)} if kind.__doc__ else {})
        return {"$ref": self._location + name}
