"""Strict marshmallow fields, whose errors say what is allowed."""

from collections.abc import Iterator, Mapping
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields, pre_load, validate

from ..problems import invalid_fields

LARGEST = 2**53 - 1  # the largest whole number that every JSON reader keeps exactly
_MOST_ERRORS = 20


class Body(Schema):
    """A JSON object. An unknown field is refused."""

    error_messages = {"type": "Must be a JSON object."}  # noqa: RUF012

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        allowed = ", ".join(self.fields) or "none"
        self.error_messages["unknown"] = f"Unknown field. Allowed: {allowed}."


class Query(Schema):
    """A query string. Unknown parameters, such as cache breakers, are ignored."""

    class Meta:
        unknown = EXCLUDE

    @pre_load
    def _drop_empty(self, data: Mapping[str, str], **_: Any) -> dict[str, str]:
        return {name: value for name, value in data.items() if value != ""}


def load(schema: Schema, value: Any) -> dict[str, Any]:
    try:
        loaded: dict[str, Any] = schema.load(value)
    except ValidationError as error:
        raise invalid_fields(list(_faults(error.messages, ""))[:_MOST_ERRORS]) from None
    return loaded


def _faults(messages: Any, pointer: str) -> Iterator[tuple[str, str]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _faults(inner, pointer if name == "_schema" else pointer + _step(name))
    else:
        yield pointer, messages[0]


def _step(name: object) -> str:
    text = "".join(c if c.isprintable() else "\ufffd" for c in str(name)[:64])
    return "/" + text.replace("~", "~0").replace("/", "~1")


def options(about: str, wanted: str, required: bool = False, **schema: Any) -> dict[str, Any]:
    """A field's arguments. An optional field that is absent or null loads as None."""
    wrong = f"Must be {wanted}."
    messages = dict.fromkeys(("invalid", "null", "special", "too_large"), wrong)
    return {
        "error_messages": messages | {"required": f"This field is required. {wrong}"},
        "metadata": {"description": about, **schema},
        **({"required": True} if required else {"load_default": None}),
    }


def text(about: str, most: int, required: bool = False) -> fields.String:
    wanted = f"a text of 1 to {most} characters"
    length = validate.Length(1, most, error=f"Must be {wanted}.")
    return fields.String(validate=length, **options(about, wanted, required))


def choice(about: str, choices: tuple[str, ...], required: bool = False) -> fields.String:
    wanted = f"one of {', '.join(choices)}"
    among = validate.OneOf(choices, error=f"Must be {wanted}.")
    return fields.String(validate=among, **options(about, wanted, required))


def integer(
    about: str, least: int, most: int = LARGEST, required: bool = False, strict: bool = True
) -> fields.Integer:
    """In a query string, numbers are text and so cannot be strict."""
    span = f", {least} or more" if most == LARGEST else f" from {least} to {most}"
    wanted = f"a whole number{span}" if least < most else str(least)
    within = validate.Range(least, most, error=f"Must be {wanted}.")
    return fields.Integer(strict=strict, validate=within, **options(about, wanted, required))


class _Boolean(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):  # marshmallow would take 1 and "yes"
            raise self.make_error("invalid")
        return value


def boolean(about: str, strict: bool = True) -> fields.Boolean:
    return (_Boolean if strict else fields.Boolean)(**options(about, "true or false"))


def ruled(about: str, component: str, required: bool = False) -> fields.Raw:
    """A value that the ruleset reads, by the definition from which its schema also comes."""
    return fields.Raw(**options(about, "a JSON object", required, **{"x-component": component}))
