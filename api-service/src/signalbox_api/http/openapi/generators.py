"""One ruleset's document for code generators, derived from the precise one.

Generators cope badly with unions, and turn whatever is closed into a failure in a shipped app as
soon as the API grows. So here a union is one object, and nothing is closed or bounded.
"""

from typing import Any

from ..replies import EVENT_STREAM
from .json_schema import NULL, Schema, Schemas, name_in, or_null, ref, used
from .rulesets import PARTS, REPLIES

_LISTED = ("GameSummary", "RulesetSummary")  # A list of these holds other rulesets too.
_IN_EVERY_MEMBER = ("type", "version", "at", "effects")
# With `additionalProperties`, openapi-generator's Dart makes a map that throws at a null.
_ANY_OBJECT: Schema = {"type": "object"}
_ABOUT = """

This document is for code generators, and for the ruleset `{}` alone. Each union is one object, of
which `type` says what fields it has. `/openapi.json` is the precise one."""


def for_generators(precise: Schema, ruleset: str, prefix: str) -> Schema:
    simplifier = _Simplifier(precise["components"]["schemas"], prefix)
    paths = _change_schemas(precise["paths"], simplifier)
    # No generated transport can read a stream, but its models can read the messages.
    paths["/v1/games/{game_id}"]["get"]["x-stream-message"] = ref("GameMessage")
    info = precise["info"]
    document = precise | {
        "info": info | {"description": info["description"] + _ABOUT.format(ruleset)},
        "paths": paths,
        "components": precise["components"] | {"schemas": used(paths, simplifier.named)},
    }
    del document["webhooks"]
    return document


def _change_schemas(value: Any, simplifier: "_Simplifier") -> Any:
    if isinstance(value, list):
        return [_change_schemas(item, simplifier) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: simplifier.merge([inner]) if key == "schema" else _change_schemas(inner, simplifier)
        for key, inner in value.items()
        if key not in (EVENT_STREAM, "examples")
    }


class _Simplifier:
    def __init__(self, schemas: Schemas, prefix: str) -> None:
        self._schemas = schemas
        self._prefix = prefix
        self._sources = {"GameMessage": "GameMessage"}  # the precise name of each plain one

    def named(self, plain: str) -> Schema:
        source = self._sources[plain]
        return self.merge([self._schemas[source]], listed=source in _LISTED)

    def merge(self, schemas: list[Schema], listed: bool = False) -> Schema:
        """One schema that takes whatever any of these takes."""
        members = [member for schema in schemas for member in _members(schema)]
        values = [member for member in members if member != NULL]
        names = {self._own(name_in(value), listed) for value in values}
        if len(names) == 1 and (name := names.pop()):
            merged = self._refer(name, listed)
        elif len(values) > 1 and self._are_effects(values):
            merged = self._refer("EventEffect", listed)
        else:
            merged = self._merge_values(self._resolve(values), listed)
        known = merged.pop("description", None)
        if len(values) < len(members) and merged:
            merged = or_null(merged)
        notes = dict.fromkeys([*(schema.get("description") for schema in schemas), known])
        about = " ".join(filter(None, notes))
        return merged | {"description": about} if about else merged

    def _own(self, name: str, listed: bool = False) -> str:
        """This ruleset's form of a schema, if it has one."""
        general = name in REPLIES + PARTS and not listed
        return self._prefix + name if general and self._prefix + name in self._schemas else name

    def _refer(self, name: str, listed: bool) -> Schema:
        # Of any ruleset, or one that this ruleset does not have. Each code has its own `params`.
        if name in PARTS or name == self._own("Params"):
            return dict(_ANY_OBJECT)
        schema = self._schemas[name]
        if len(members := _members(schema)) == 1 and name_in(members[0]):  # another name for one
            return self.merge(members, listed)
        if schema.get("type") == "string" or (listed and name in REPLIES):
            return self.merge([schema], listed)
        plain = name.removeprefix(self._prefix)
        if plain in ("Effect", "EventEffect"):  # One class serves the view and the events.
            plain, name = "Effect", "EventEffect"
        elif plain in self._schemas and self._own(plain) != name:
            plain = name  # The service has a schema of that name.
        self._sources[plain] = name
        return ref(plain)

    def _are_effects(self, values: list[Schema]) -> bool:
        """Whether a union without a name has all kinds of effect, and nothing else."""
        effects = self._resolve([ref("Effect")])
        found = self._resolve(values)
        return len(found) == len(effects) and all(value in effects for value in found)

    def _resolve(self, schemas: list[Schema]) -> list[Schema]:
        found = []
        for schema in schemas:
            name = self._own(name_in(schema))
            found += self._resolve(_members(self._schemas[name])) if name else [schema]
        return found

    def _merge_values(self, values: list[Schema], listed: bool) -> Schema:
        kinds = {value.get("type") for value in values}
        kind = kinds.pop() if len(kinds) == 1 else None
        if kind is None:
            return {}
        if kind == "object":
            return self._merge_objects(values, listed)
        if kind == "array":
            return _list_of(self.merge([value["items"] for value in values], listed))
        merged: Schema = {"type": kind}
        if all(value.get("format") == "date-time" for value in values):
            merged["format"] = "date-time"
        known = dict.fromkeys(word for value in values for word in value.get("enum", ()) if word)
        if known:
            merged["description"] = f"Known values: {', '.join(f'`{word}`' for word in known)}."
        return merged

    def _merge_objects(self, objects: list[Schema], listed: bool) -> Schema:
        maps = [o["additionalProperties"] for o in objects if o.get("additionalProperties")]
        fields: dict[str, list[Schema]] = {}
        for each in objects:
            for name, field in each.get("properties", {}).items():
                fields.setdefault(name, []).append(field)
        if maps and not fields and True not in maps:
            return {"type": "object", "additionalProperties": self.merge(maps, listed)}
        # Generators keep the name `additionalProperties` for their own use.
        if maps or not fields or "additionalProperties" in fields:
            return dict(_ANY_OBJECT)
        required = [name for name in fields if all(name in o.get("required", ()) for o in objects)]
        if len(objects) > 1:
            # A member that a later release adds may have nothing else, and a client sends null for
            # the fields of the other members.
            required = [name for name in required if name in _IN_EVERY_MEMBER]
            fields = {n: forms if n in required else [*forms, NULL] for n, forms in fields.items()}
        properties = {name: self.merge(forms, listed) for name, forms in fields.items()}
        return {"type": "object", "properties": properties} | (
            {"required": required} if required else {}
        )


def _list_of(items: Schema) -> Schema:
    """Steers round openapi-generator's Dart, which throws at a null in any typed list."""
    if isinstance(kinds := items.get("type"), list):
        about = f"A list, in which each item is a {kinds[0]} or null."
        return {"description": f"{about} {items.get('description', '')}".strip()}
    return {"type": "array", "items": items}


def _members(schema: Schema) -> list[Schema]:
    """The alternatives of a schema, with null as one of them."""
    if union := schema.get("oneOf") or schema.get("anyOf"):
        return [member for inner in union for member in _members(inner)]
    if isinstance(kinds := schema.get("type"), list):
        return [NULL if kind == "null" else schema | {"type": kind} for kind in kinds]
    return [schema]
