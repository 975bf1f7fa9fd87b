"""Actions. Each is declared once, and its checks, its JSON form and its schema follow from that."""

import dataclasses
import inspect
import json
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import (
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    NotRequired,
    Self,
    TypedDict,
    dataclass_transform,
    get_type_hints,
)

from .errors import InvalidInput
from .reading import as_object, read_choice, reader, whole
from .schema import InputSchemas, Json, Schema, unwrap


class _Field(NamedTuple):
    name: str
    key: str  # in JSON, where a keyword such as `from` needs no underscore
    shape: Any
    read: Callable[..., Any]


@dataclass_transform(frozen_default=True)
class Action:
    """What a seat does. It is immutable and hashable, and equal to one that means the same.

    A subclass is a frozen dataclass whose annotations are its fields' shapes:

        class Circle(Action, type="circle", example={"station": "D2"}):
            station: Annotated[str, Id(str.upper), "A station of this round's line."]
    """

    type: ClassVar[str]
    _example: ClassVar[Mapping[str, Any]]
    _declared: ClassVar[tuple[_Field, ...]] = ()
    _dumps: ClassVar[tuple[tuple[str, str, Callable[[Any], Any]], ...]] = ()

    def __init_subclass__(cls, *, type: str = "", example: Mapping[str, Any] | None = None) -> None:
        if not type:  # A base that other actions share, or a caller's subclass of one.
            return
        cls.type, cls._example = type, example or {}
        dataclasses.dataclass(frozen=True)(cls)
        hints, declared = get_type_hints(cls, include_extras=True), []
        for field in dataclasses.fields(cls):  # type: ignore[arg-type]
            hint = hints[field.name]
            shape = hint if field.default is dataclasses.MISSING else NotRequired[hint]
            declared.append(_Field(field.name, field.name.rstrip("_"), shape, reader(hint)))
        cls._declared = tuple(declared)
        held = [(field, unwrap(field.shape)[1].get(Json)) for field in declared]
        cls._dumps = tuple((field.name, field.key, form.dump) for field, form in held if form)

    def __post_init__(self) -> None:
        for name, key, _, read in self._declared:
            object.__setattr__(self, name, read(getattr(self, name), f"/{key}"))

    @classmethod
    def _unchecked(cls, **fields: Any) -> Self:
        """The action with these fields, which are already in their normal form."""
        action = object.__new__(cls)
        for name, value in fields.items():
            object.__setattr__(action, name, value)
        return action

    def to_json(self) -> dict[str, Any]:
        """The action as it appears over HTTP."""
        form = self._form.copy()
        for name, key, dump in self._dumps:
            form[key] = dump(getattr(self, name))
        return form

    # Games list the same objects turn after turn, so their JSON is worth keeping.
    @cached_property
    def _form(self) -> dict[str, Any]:
        values = {field.key: getattr(self, field.name) for field in self._declared}
        return {"type": self.type} | {k: value for k, value in values.items() if value is not None}

    @cached_property
    def _text(self) -> str:
        return json.dumps(self.to_json(), separators=(",", ":"))


class Actions:
    """Reads and describes the actions of one game."""

    def __init__(self, game: str, *kinds: type[Action]) -> None:
        self.kinds = frozenset(kinds)
        self._game = game
        self._by_type = {kind.type: kind for kind in kinds}
        self._readers = {kind: reader(_shape(kind)) for kind in kinds}
        keys = {field.key for kind in kinds for field in kind._declared}
        self._foreign = {kind: keys - {field.key for field in kind._declared} for kind in kinds}

    def read(self, value: Any, pointer: str = "") -> Any:
        """One of these actions, from itself or from its JSON form. Raises InvalidInput."""
        if type(value) in self.kinds:
            return value
        if isinstance(value, Action):
            detail = f"Must be an action of {self._game}, not a {type(value).__name__}."
            raise InvalidInput(pointer, detail)
        given = as_object(value, pointer)
        kind = self._by_type[read_choice(given.get("type"), self._by_type, f"{pointer}/type")]
        # A generated client has one class for all actions, and sends the fields that it left unset.
        if foreign := self._foreign[kind].intersection(given):
            given = {key: v for key, v in given.items() if not (key in foreign and _is_empty(v))}
        fields = self._readers[kind](given, pointer)
        return kind._unchecked(**{f.name: fields[f.key] for f in kind._declared if f.key in fields})

    def schemas(self, examples: Mapping[str, Mapping[str, Any]]) -> dict[str, Schema]:
        """A JSON Schema for each `type`. `examples` replace those that the actions declare."""
        return {
            name: InputSchemas().describe(_shape(kind))
            | {
                "description": inspect.cleandoc(kind.__doc__ or ""),
                "examples": [{"type": name, **examples.get(name, kind._example)}],
            }
            for name, kind in self._by_type.items()
        }


def _shape(kind: type[Action]) -> Any:
    fields = {field.key: field.shape for field in kind._declared}
    return TypedDict(kind.__name__, {"type": Literal[kind.type], **fields})  # type: ignore[operator]


def _is_empty(value: object) -> bool:
    if isinstance(value, Mapping):
        return all(item is None for item in value.values())
    return value is None or (isinstance(value, str | list | tuple) and not value)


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
    if (number := whole(value)) is not None:
        return number
    raise TypeError(f"A {type(value).__name__} has no JSON form.")


def to_json_text(actions: Iterable[Action]) -> str:
    """A list of actions as JSON text: many times faster than `to_json` and an encoder."""
    return f"[{','.join([action._text for action in actions])}]"
