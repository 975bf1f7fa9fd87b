"""Plain JSON data: copying it, and checking it against a TypedDict."""

from collections.abc import Callable
from types import UnionType
from typing import (
    Any,
    Literal,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

_Data = TypeVar("_Data")
_Check = Callable[[Any], bool]
_NESTED = (dict, list)


def copied(data: _Data) -> _Data:
    """A deep copy, several times faster than the `copy` module's."""
    return cast(_Data, _copy(data)) if type(data) in _NESTED else data


def _copy(data: Any) -> Any:
    copy = data.copy()
    for key, item in data.items() if type(data) is dict else enumerate(data):
        if type(item) in _NESTED:
            copy[key] = _copy(item)
    return copy


def checker(shape: Any) -> _Check:
    """A test of whether a value has exactly this shape."""
    origin, args = get_origin(shape), get_args(shape)
    if origin is Literal:
        return lambda value: value in args
    if origin in (Union, UnionType):
        options = [checker(arg) for arg in args]
        return lambda value: any(fits(value) for fits in options)
    if origin is list:
        item = checker(args[0])
        return lambda value: type(value) is list and all(map(item, value))
    if origin is dict:
        key, item = map(checker, args)
        return lambda value: (
            type(value) is dict and all(map(key, value)) and all(map(item, value.values()))
        )
    if is_typeddict(shape):
        return _fields_checker(shape)
    return lambda value: type(value) is shape


def _fields_checker(shape: Any) -> _Check:
    fields = {name: checker(hint) for name, hint in get_type_hints(shape).items()}
    required, allowed = shape.__required_keys__, fields.keys()
    return lambda value: (
        type(value) is dict
        and required <= value.keys() <= allowed
        and all(fields[name](item) for name, item in value.items())
    )
