"""Reading input by its shape. Each way in which real clients bend JSON is met here, once."""

import math
import operator
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from types import NoneType
from typing import Any, Literal, TypeVar, cast, get_args, get_origin, is_typeddict

from .errors import InvalidInput, child, one_of, quote
from .schema import (
    Id,
    Json,
    Marks,
    Range,
    Size,
    fields_of,
    has_listed_keys,
    is_union,
    marked,
    unwrap,
)

T = TypeVar("T", bound=str)

# Raises InvalidInput with a pointer from the value down, so that sound input builds no pointers.
Read = Callable[[Any], Any]


def reader(shape: Any) -> Callable[..., Any]:
    """`read(value, pointer="")` gives a copy of the value in its normal form, or InvalidInput."""
    read = _compile(shape)

    def read_at(value: object, pointer: str = "") -> Any:
        try:
            return read(value)
        except InvalidInput as error:
            raise _under(pointer, error) from None

    return read_at


def whole(value: Any) -> int | None:
    """The integer that a value stands for: Godot and Gson write 2.0, and NumPy has its own."""
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def listed(value: object, choices: Collection[T]) -> T | None:
    """The choice that a person meant, whatever the letter case and the outer spaces."""
    if not isinstance(value, str):
        return None
    if type(value) is str and value in choices:
        return cast(T, value)
    typed = value.strip().casefold()
    return next((choice for choice in choices if choice.casefold() == typed), None)


def read_choice(value: object, choices: Collection[T], pointer: str = "") -> T:
    if (choice := listed(value, choices)) is None:
        raise _wrong(f"one of {one_of(choices)}", value, pointer)
    return choice


def as_object(value: object, pointer: str = "") -> Mapping[Any, Any]:
    if type(value) is dict or isinstance(value, Mapping):
        return value
    if isinstance(value, list) and not value:  # PHP and Lua cannot tell it from an empty object.
        return {}
    raise _wrong("an object", value, pointer)


def _wrong(wanted: str, value: object, pointer: str = "") -> InvalidInput:
    return InvalidInput(pointer, f"Must be {wanted}, not {quote(value)}.")


def _under(pointer: str, error: InvalidInput) -> InvalidInput:
    return InvalidInput(pointer + error.pointer, error.detail)


def _compile(shape: Any) -> Read:
    bare, marks = unwrap(shape)
    origin, args = get_origin(bare), get_args(bare)
    if Json in marks:
        return _held(marks[Json])
    if origin is Literal:
        return _choice(args)
    if is_union(bare):
        return _union(args, marks)
    if origin is list:
        return _list(args[0], marks.get(Size))
    if is_typeddict(bare):
        return _fields(*fields_of(bare, marks))
    if has_listed_keys(bare):
        return _listed_keys(*fields_of(bare, marks))
    if origin is dict:
        return _dict(*args)
    if bare is Any:
        return lambda value: value
    if bare is str:
        return _text(marks.get(Id), marks.get(Size))
    if bare in (int, float):
        return _number(bare, marks.get(Range))
    if bare is bool:
        return _boolean
    raise TypeError(f"{bare} is no shape of JSON. Mark it with Json, or use a list or a TypedDict.")


def _plain(shape: Any) -> type | None:
    """The type whose every value fits the shape. Most of a snapshot is so, and needs no call."""
    bare, marks = unwrap(shape)
    return bare if bare in (str, int, bool) and marks.keys() <= {str} else None


def _choice(choices: tuple[Any, ...]) -> Read:
    if not all(isinstance(choice, str) for choice in choices):
        raise TypeError(f"A Literal must list texts, not {choices}. Use Range for numbers.")
    exact = frozenset(choices)
    return lambda value: (
        value if type(value) is str and value in exact else read_choice(value, choices)
    )


def _boolean(value: object) -> bool:
    if not isinstance(value, bool):
        raise _wrong("true or false", value)
    return value


def _number(bare: type, bounds: Range | None) -> Read:
    wanted = {int: "a whole number", float: "a number"}[bare]
    wanted += f" from {bounds.least} to {bounds.most}" if bounds else ""
    least, most = (bounds.least, bounds.most) if bounds else (-math.inf, math.inf)

    def read(value: Any) -> float:
        exact = type(value) is int or (
            bare is float and isinstance(value, float) and math.isfinite(value)
        )
        number = value if exact else whole(value)
        if number is None or not least <= number <= most:
            raise _wrong(wanted, value)
        return number

    return read


def _text(id_: Id | None, size: Size | None) -> Read:
    def read(value: object) -> str:
        if not isinstance(value, str):
            raise _wrong("an id, as text" if id_ else "text", value)
        text = id_.fold(value.strip()) if id_ else value
        if size and not size.least <= len(text) <= size.most:
            raise _wrong(f"a text of {size.least} to {size.most} characters", value)
        return text

    return read


def _union(members: tuple[Any, ...], marks: Marks) -> Read:
    """Null or something, several lists of choices, or objects that their `type` tells apart."""
    if NoneType in members:
        read = _union(tuple(m for m in members if m is not NoneType), marks)
        return lambda value: None if value is None else read(value)
    if len(members) == 1:
        return _compile(marked(members[0], marks))
    if all(get_origin(member) is Literal for member in members):
        return _compile(Literal[*members])
    by_type = {get_args(fields_of(m, {})[0]["type"])[0]: _compile(m) for m in members}
    return lambda value: by_type[read_choice(as_object(value).get("type"), by_type, "/type")](value)


def _list(shape: Any, size: Size | None) -> Read:
    read_item, plain = _compile(shape), {_plain(shape)}

    def read(value: Any) -> list[Any]:
        if type(value) is list and not size and plain.issuperset(map(type, value)):
            return value.copy()
        # Lua writes an empty list as an empty object.
        if not isinstance(value, list | tuple) and not (isinstance(value, dict) and not value):
            raise _wrong(f"a list of {_count(size)} items" if size else "a list", value)
        if size and not size.least <= len(value) <= size.most:
            raise InvalidInput("", f"Must have {_count(size)} items, not {len(value)}.")
        items: list[Any] = []
        try:
            for item in map(read_item, value):
                if size and size.unique and item in items:
                    raise InvalidInput("", f"{quote(item)} is listed twice.")
                items.append(item)
        except InvalidInput as error:
            raise _under(f"/{len(items)}", error) from None
        return items

    return read


def _count(size: Size) -> str:
    return str(size.most) if size.least == size.most else f"{size.least} to {size.most}"


def _fields(shapes: dict[str, Any], required: list[str]) -> Read:
    """An object with known fields. An optional field that is absent or null is left out."""
    fields = [(name, _plain(s), _compile(s), name in required) for name, s in shapes.items()]
    known = frozenset(shapes)

    def read(value: Any) -> dict[str, Any]:
        given = as_object(value)
        if not known.issuperset(given):
            name = next(name for name in given if name not in known)
            detail = f"Unknown field {quote(name)}. Allowed: {one_of(shapes)}."
            raise InvalidInput(child("", name), detail)
        found = {}
        try:
            for name, plain, read_field, needed in fields:
                if type(item := given.get(name)) is plain:
                    found[name] = item
                elif item is not None or (needed and name in given):
                    found[name] = read_field(item)
                elif needed:
                    raise InvalidInput("", f'The field "{name}" is required.')
        except InvalidInput as error:
            raise _under(f"/{name}", error) from None
        return found

    return read


def _listed_keys(shapes: dict[str, Any], required: list[str]) -> Read:
    """An object whose keys are listed values, such as colours, and so may be in any case."""
    read_fields = _fields(shapes, required)

    def read(value: Any) -> Any:
        return read_fields(_entries(value, lambda key: listed(key, shapes) or key, lambda v: v))

    return read


def _dict(keys: Any, items: Any) -> Read:
    read_key, read_item = _compile(keys), _compile(items)
    plain_keys, plain_items = {_plain(keys)}, {_plain(items)}

    def read(value: Any) -> dict[str, Any]:
        if (
            type(value) is dict
            and plain_keys.issuperset(map(type, value))
            and plain_items.issuperset(map(type, value.values()))
        ):
            return value.copy()
        return _entries(value, read_key, read_item)

    return read


def _entries(value: object, read_key: Read, read_item: Read) -> dict[str, Any]:
    found = {}
    for key, item in as_object(value).items():
        try:
            if (name := read_key(key)) in found:
                raise InvalidInput("", f"{quote(name)} is given twice.")
            found[name] = read_item(item)
        except InvalidInput as error:
            raise _under(child("", key), error) from None
    return found


def _held(form: Json) -> Read:
    read_json = _compile(form.shape)

    def read(value: Any) -> Any:
        # What one action holds can be given to another as it is, unless its JSON would lose a part.
        if type(value) is tuple:
            with suppress(TypeError, ValueError):
                value = dumped if len(dumped := form.dump(value)) == len(value) else value
        return form.load(read_json(value))

    return read
