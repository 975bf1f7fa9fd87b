"""Strict marshmallow fields, whose errors say what is allowed."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields, pre_load, validate

from ..problems import invalid_fields

LARGEST = 2**53 - 1  # the largest whole number that every JSON reader keeps exactly
_MOST_ERRORS = 10
_EPOCH = datetime.fromtimestamp(0, UTC)


class Body(Schema):
    """A JSON object. An unknown field is refused."""

    error_messages = {"type": "Must be a JSON object."}  # noqa: RUF012

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        allowed = ", ".join(self.fields) or "none"
        self.error_messages["unknown"] = f"Unknown field. Allowed: {allowed}."

    @pre_load
    def _as_object(self, body: Any, **_: Any) -> Any:
        if body == [] and not any(field.required for field in self.fields.values()):
            return {}  # as PHP and Lua write it
        if isinstance(body, dict) and len(body) > len(self.fields) + _MOST_ERRORS:
            # marshmallow would write an error for each unknown field, however many.
            unknown = islice((name for name in body if name not in self.fields), _MOST_ERRORS)
            return {name: body[name] for name in (*self.fields, *unknown) if name in body}
        return body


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
        raise invalid_fields(list(islice(_faults(error.messages, ""), _MOST_ERRORS))) from None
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


class _Choice(fields.String):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        return super()._deserialize(value, *args, **kwargs).strip().lower()


def choice(about: str, choices: tuple[str, ...], required: bool = False) -> fields.String:
    """One of these lower-case words, in any case and with any outer spaces."""
    wanted = f"one of {', '.join(choices)}"
    among = validate.OneOf(choices, error=f"Must be {wanted}.")
    return _Choice(validate=among, **options(about, wanted, required))


def without_point(number: str) -> str:
    """`2` for `2.0`, which is how Godot and Gson write every number."""
    return re.sub(r"(?<=[0-9])\.0+$", "", number.strip())


class _Integer(fields.Integer):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        elif isinstance(value, str):
            value = without_point(value)
        return super()._deserialize(value, *args, **kwargs)


def integer(
    about: str, least: int, most: int = LARGEST, required: bool = False, strict: bool = True
) -> fields.Integer:
    """In a query string, numbers are text and so cannot be strict."""
    span = f", {least} or more" if most == LARGEST else f" from {least} to {most}"
    wanted = f"a whole number{span}" if least < most else str(least)
    within = validate.Range(least, most, error=f"Must be {wanted}.")
    return _Integer(strict=strict, validate=within, **options(about, wanted, required))


class _Number(fields.Float):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._deserialize(value, *args, **kwargs)


def number(about: str, least: float, most: float, required: bool = False) -> fields.Float:
    wanted = f"a number from {least} to {most}"
    within = validate.Range(least, most, error=f"Must be {wanted}.")
    return _Number(validate=within, **options(about, wanted, required))


class _Boolean(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):  # marshmallow would take 1 and "yes"
            raise self.make_error("invalid")
        return value


class _QueryBoolean(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        return super()._deserialize(without_point(value).lower(), *args, **kwargs)


def boolean(about: str, strict: bool = True) -> fields.Boolean:
    return (_Boolean if strict else _QueryBoolean)(**options(about, "true or false"))


class _Moment(fields.String):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        # A `+` that was not escaped in the URL arrives as a space.
        written = re.sub(r"(:[0-9.]+) (?=[0-9]{2}:?[0-9]{2}$)", r"\1+", value.strip().upper())
        try:
            return (datetime.fromisoformat(written) - _EPOCH) // timedelta(milliseconds=1)
        except (ValueError, TypeError):  # The second is for a time with no zone.
            raise self.make_error("invalid") from None


def moment(about: str) -> fields.String:
    """A time in a query string. It loads as milliseconds since 1970."""
    wanted = "a time with its zone, such as 2026-03-01T18:30:00Z"
    return _Moment(**options(about, wanted, format="date-time"))


class _Texts(fields.Field[dict[str, str]]):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> dict[str, str]:
        limits = self.metadata
        value = {} if value == [] else value
        if not isinstance(value, dict) or len(value) > limits["maxProperties"]:
            raise self.make_error("invalid")
        longest_key = limits["propertyNames"]["maxLength"]
        longest = limits["additionalProperties"]["maxLength"]
        for key, item in value.items():
            if not 1 <= len(key) <= longest_key:
                raise ValidationError({key: [f"A key must have 1 to {longest_key} characters."]})
            if not isinstance(item, str) or len(item) > longest:
                raise ValidationError({key: [f"Must be a text of up to {longest} characters."]})
        return value


def mapping(about: str, most: int, key_length: int, value_length: int) -> _Texts:
    """An object of short texts, under keys that the caller chooses."""
    schema: dict[str, Any] = {
        "type": "object",
        "maxProperties": most,
        "propertyNames": {"minLength": 1, "maxLength": key_length},
        "additionalProperties": {"type": "string", "maxLength": value_length},
    }
    return _Texts(**options(about, f"an object of up to {most} texts", **schema))


def nested(body: type[Body], about: str) -> fields.Nested:
    return fields.Nested(body, **options(about, "a JSON object"))


def ruled(about: str, component: str, required: bool = False) -> fields.Raw:
    """A value that the ruleset reads, by the definition from which its schema also comes."""
    return fields.Raw(**options(about, "a JSON object", required, **{"x-component": component}))
