"""A ruleset's document has none of the forms that generators fail on."""

import orjson
import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from signalbox_api.http.openapi.document import build_document

PRECISE = build_document()


@pytest.fixture(scope="module", params=["london", "europe"])
def ruleset(request):
    return request.param


@pytest.fixture(scope="module")
def document(ruleset):
    return orjson.loads(orjson.dumps(build_document(ruleset)))


@pytest.fixture(scope="module")
def schemas(document):
    return document["components"]["schemas"]


def within(schema):
    yield schema
    inner = [schema.get("items"), schema.get("additionalProperties"), *schema.get("anyOf", ())]
    for part in [*inner, *schema.get("properties", {}).values()]:
        if isinstance(part, dict):
            yield from within(part)


def test_it_is_valid_and_has_every_route(document):
    OpenAPIV31SpecValidator(document).validate()
    assert {path: set(item) for path, item in document["paths"].items()} == {
        path: set(item) for path, item in PRECISE["paths"].items()
    }


def test_names_are_plain_and_each_is_a_class(schemas):
    assert {"Game", "GameMessage", "EventPage", "Record", "Action", "Effect"} <= set(schemas)
    assert [name for name in schemas if name.startswith(("London", "Europe"))] == []
    assert {schema.get("type") for schema in schemas.values()} == {"object"}


def test_nothing_is_closed_or_a_union(schemas):
    for schema in (inner for named in schemas.values() for inner in within(named)):
        assert not {"enum", "const", "uniqueItems", "oneOf", "allOf"} & set(schema)
        assert schema.get("additionalProperties") is not False
        assert "additionalProperties" not in schema.get("properties", {})
        assert not isinstance(schema.get("items", {}).get("type"), list)
        assert schema.get("anyOf", [{}, {"type": "null"}])[1:] == [{"type": "null"}]


def test_no_map_can_hold_a_null(schemas):
    for schema in (inner for named in schemas.values() for inner in within(named)):
        if "additionalProperties" in schema:
            values = schema["additionalProperties"]
            assert values is not True and isinstance(values.get("$ref") or values.get("type"), str)


def test_an_action_has_the_fields_and_the_types_of_all_its_kinds(ruleset, schemas):
    precise = PRECISE["components"]["schemas"]
    kinds = precise[f"{ruleset.title()}Action"]["discriminator"]["mapping"]
    fields = {name for at in kinds.values() for name in precise[at.split("/")[-1]]["properties"]}
    action = schemas["Action"]
    assert (set(action["properties"]), action["required"]) == (fields, ["type"])
    assert set(action["properties"]["type"]["description"].split("`")[1::2]) == set(kinds)


def test_one_class_serves_every_list_of_effects(schemas):
    lists = [
        each["properties"]["effects"]
        for each in schemas.values()
        if "effects" in each.get("properties", ())
    ]
    assert {each["items"].get("$ref") for each in lists} == {"#/components/schemas/Effect"}
    assert schemas["Effect"]["required"] == ["type"]
