"""JSON Schemas of the types in `shapes`. pydantic is used for nothing else."""

from collections.abc import Iterable
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import get_original_bases, is_typeddict

from .json_schema import LOCATION, Schema, Schemas, name_in, one_of, or_null


class _Generator(GenerateJsonSchema):
    """Writes schemas as the rulesets write theirs."""

    def sort(self, value: Any, parent_key: str | None = None) -> Any:
        return value

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def literal_schema(self, schema: Any) -> Schema:
        return {"type": "string", "enum": schema["expected"]}

    def nullable_schema(self, schema: Any) -> Schema:
        return or_null(self.generate_inner(schema["schema"]))

    def typed_dict_schema(self, schema: Any) -> Schema:
        described = super().typed_dict_schema(schema)
        del described["title"]
        # pydantic reads only the docstrings of a class's own fields.
        for base in filter(is_typeddict, get_original_bases(schema["cls"])):
            for name, field in schemas_of([base])[base.__name__]["properties"].items():
                if "description" in field:
                    described["properties"][name].setdefault("description", field["description"])
        return described


def schemas_of(types: Iterable[Any]) -> Schemas:
    """Those of these types and of all the named types within them."""
    config = ConfigDict(use_attribute_docstrings=True)
    together = TypeAdapter(tuple[*types], config=config)  # type: ignore[valid-type]
    whole = together.json_schema(ref_template=LOCATION + "{model}", schema_generator=_Generator)
    schemas: Schemas = whole["$defs"]
    for name, schema in schemas.items():
        if "anyOf" in schema and all(map(name_in, schema["anyOf"])):
            schemas[name] = one_of("type", map(name_in, schema["anyOf"]), schemas)
        elif "description" in schema:
            schema["description"] = schema["description"].replace("\n", " ")
    return schemas
