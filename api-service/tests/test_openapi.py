import copy
import json
from pathlib import Path

import orjson
import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from breaking_changes import breaking_changes
from signalbox_api.http.openapi.document import build_document

HERE = Path(__file__).parent
DOCUMENT = orjson.loads(orjson.dumps(build_document()))
SCHEMAS = DOCUMENT["components"]["schemas"]


def test_it_is_valid_openapi_3_1():
    OpenAPIV31SpecValidator(DOCUMENT).validate()


def test_the_committed_document_is_current():
    committed = json.loads((HERE.parent / "openapi.json").read_text("utf-8"))
    assert committed == DOCUMENT, "Run `make openapi`."


@pytest.mark.parametrize("name", ["Action", "LondonAction", "EuropeAction", "Event"])
def test_variants_are_told_apart_by_type(name):
    discriminator, variants = SCHEMAS[name]["discriminator"], SCHEMAS[name]["oneOf"]
    assert discriminator["propertyName"] == "type" and len(variants) > 2
    assert list(discriminator["mapping"].values()) == [variant["$ref"] for variant in variants]
    for kind, location in discriminator["mapping"].items():
        assert SCHEMAS[location.rpartition("/")[2]]["properties"]["type"]["enum"] == [kind]


def objects(value):
    if isinstance(value, dict):
        if value.get("type") == "object":
            yield value
        value = [item for key, item in value.items() if key != "examples"]
    for item in value if isinstance(value, list) else ():
        yield from objects(item)


def test_no_object_is_bare():
    found = list(objects(DOCUMENT))
    assert len(found) > 50
    assert [o for o in found if not o.get("properties") and not o.get("additionalProperties")] == []


def test_every_example_fits_its_schema():
    shown = {name: schema["examples"] for name, schema in SCHEMAS.items() if "examples" in schema}
    assert {"LondonView", "EuropeView", "LondonDrawAction", "CreateGame"} <= shown.keys()
    for name, examples in shown.items():
        schema = {"$ref": f"#/components/schemas/{name}", "components": DOCUMENT["components"]}
        for example in examples:
            Draft202012Validator(schema).validate(example)


def test_nothing_breaks_a_program_written_against_a_release():
    released = sorted((HERE / "released").glob("openapi-*.json"))
    assert released
    for path in released:
        assert list(breaking_changes(json.loads(path.read_text("utf-8")), DOCUMENT)) == []


def fields(document, name):
    return document["components"]["schemas"][name]["properties"]


@pytest.mark.parametrize(
    ("change", "breaks"),
    [
        (lambda d: d["paths"].pop("/v1/replays"), True),
        (lambda d: d["paths"]["/v1/games"]["get"]["parameters"].pop(), True),
        (lambda d: d["paths"]["/v1/games"]["post"]["security"].remove({}), True),
        (lambda d: fields(d, "LondonGame").pop("version"), True),
        (lambda d: fields(d, "EuropeView").pop("face_up"), True),
        (lambda d: fields(d, "Seat")["score"].update(type="string"), True),
        (lambda d: fields(d, "SeatRequest")["name"].update(maxLength=10), True),
        (lambda d: fields(d, "CreateGame")["ruleset"]["enum"].remove("europe"), True),
        (lambda d: d["components"]["schemas"]["ActRequest"]["required"].append("decision"), True),
        (lambda d: d["components"]["schemas"]["Action"]["oneOf"].pop(0), True),
        (lambda d: fields(d, "Seat").update(avatar={"type": "string"}), False),
        (lambda d: fields(d, "SeatRequest")["name"].update(maxLength=100), False),
        (lambda d: fields(d, "CreateGame")["ruleset"]["enum"].append("paris"), False),
    ],
)
def test_the_comparison_tells_a_break_from_growth(change, breaks):
    changed = copy.deepcopy(DOCUMENT)
    change(changed)
    assert bool(list(breaking_changes(DOCUMENT, changed))) is breaks
