"""The TypedDicts are not generated, so this holds them to the OpenAPI document."""

import json
from pathlib import Path
from typing import get_type_hints, is_typeddict

import pytest

from signalbox_sdk import types

DOCUMENT = json.loads((Path(__file__).parents[3] / "api-service/openapi.json").read_text("utf-8"))
SCHEMAS = DOCUMENT["components"]["schemas"]
RENAMED = {
    "NewSeat": SCHEMAS["SeatRequest"],
    "SeatInfo": SCHEMAS["Seat"],
    "SeatGame": SCHEMAS["Game"],
    "You": SCHEMAS["LondonYou"],
    "GamePage": SCHEMAS["GameList"],
    "GameRecord": SCHEMAS["Record"],
    "Replay": SCHEMAS["Verdict"],
    "Hint": SCHEMAS["Hint"]["properties"]["actions"]["items"],
    "FieldError": SCHEMAS["Problem"]["properties"]["errors"]["items"],
}
ARGUMENTS = ("GameSettings", "GameFilter")
SHAPES = [n for n in types.__all__ if is_typeddict(getattr(types, n)) and n not in ARGUMENTS]


def fields(schema):
    if "$ref" in schema:
        return fields(SCHEMAS[schema["$ref"].rpartition("/")[2]])
    parts = [part for kind in ("oneOf", "anyOf", "allOf") for part in schema.get(kind, [])]
    return set(schema.get("properties", ())).union(*map(fields, parts))


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_has_the_fields_of_its_schema(name):
    assert set(get_type_hints(getattr(types, name))) == fields(RENAMED.get(name) or SCHEMAS[name])


def test_keyword_arguments_cover_the_request():
    assert {"ruleset", "seats", *get_type_hints(types.GameSettings)} == fields(
        SCHEMAS["CreateGame"]
    )
    parameters = DOCUMENT["paths"]["/v1/games"]["get"]["parameters"]
    query = {parameter["name"] for parameter in parameters if parameter.get("in") == "query"}
    assert {"cursor", *get_type_hints(types.GameFilter)} == query
