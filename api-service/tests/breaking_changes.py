"""Finds changes to an OpenAPI document that would break a program written against the old one."""

_LOWER = ("minimum", "minLength", "minItems")
_UPPER = ("maximum", "maxLength", "maxItems")


def breaking_changes(old, new):
    comparison = _Comparison(old, new)
    for section, direction in (("paths", "request"), ("webhooks", "reply")):
        for path, methods in old.get(section, {}).items():
            for method, operation in methods.items():
                now = new.get(section, {}).get(path, {}).get(method)
                yield from comparison.operation(operation, now, f"{method} {path}", direction)


def _types(schema):
    kind = schema.get("type", [])
    return {kind} if isinstance(kind, str) else set(kind)


class _Comparison:
    """A request's schema may only take more. A reply's may gain fields, words and variants."""

    def __init__(self, old, new):
        self._documents = old, new
        self._known = {}

    def operation(self, old, new, where, body_direction):
        if new is None or new.get("operationId") != old.get("operationId"):
            yield f"{where}: is gone or renamed"
            return
        if any(way not in new.get("security", []) for way in old.get("security", [])):
            yield f"{where}: needs other credentials"
        before, now = ({p["name"]: p for p in o["parameters"]} for o in (old, new))
        yield from self.schema(*map(_as_object, (before, now)), f"{where} parameters", "request")
        body = (o.get("requestBody", {}) for o in (old, new))
        yield from self._content(*body, f"{where} body", body_direction)
        for status, reply in old["responses"].items():
            now = new["responses"].get(status)
            if now is None or not reply.get("headers", {}).keys() <= now.get("headers", {}).keys():
                yield f"{where} {status}: the reply or a header is gone"
            else:
                yield from self._content(reply, now, f"{where} {status}", "reply")

    def _content(self, old, new, where, direction):
        if new.get("required") and not old.get("required"):
            yield f"{where}: is now required"
        for kind, content in old.get("content", {}).items():
            if kind in new.get("content", {}):
                now = new["content"][kind]["schema"]
                yield from self.schema(content["schema"], now, where, direction)
            else:
                yield f"{where}: {kind} is gone"

    def schema(self, old, new, where, direction):
        old, new = map(_resolve, self._documents, (old, new))
        pair = id(old), id(new), direction
        if pair not in self._known:  # It also holds the two, so that their ids stay theirs.
            self._known[pair] = list(self._differences(old, new, where, direction)), old, new
        return self._known[pair][0]

    def _differences(self, old, new, where, direction):
        before, now = (s.get("oneOf") or s.get("anyOf") for s in (old, new))
        if before or now:
            yield from self._variants(before or [old], now or [new], where, direction)
            return
        taken, given = (new, old) if direction == "request" else (old, new)
        if not _types(given) <= _types(taken):
            yield f"{where}: has another type"
        if "enum" in new and not set(old.get("enum", [object()])) <= set(new["enum"]):
            yield f"{where}: lost a value"
        if not set(taken.get("required", [])) <= set(given.get("required", [])):
            yield f"{where}: requires other fields"
        if direction == "request" and _is_tighter(old, new):
            yield f"{where}: takes less"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schema(field, new["properties"][name], f"{where}/{name}", direction)
            else:
                yield f"{where}/{name}: is gone"
        for part in ("items", "additionalProperties"):
            if isinstance(old.get(part), dict) and isinstance(new.get(part), dict):
                yield from self.schema(old[part], new[part], f"{where}/*", direction)

    def _variants(self, before, now, where, direction):
        null = {"type": "null"}
        if direction == "reply" and null in now and null not in before:
            yield f"{where}: may now be null"
        for variant in before:
            yield from min((self.schema(variant, n, where, direction) for n in now), key=len)


def _is_tighter(old, new):
    return (
        any(new[b] > old.get(b, float("-inf")) for b in _LOWER if b in new)
        or any(new[b] < old.get(b, float("inf")) for b in _UPPER if b in new)
        or new.get("pattern") not in (None, old.get("pattern"))
    )


def _as_object(parameters):
    return {
        "properties": {name: parameter["schema"] for name, parameter in parameters.items()},
        "required": [name for name, parameter in parameters.items() if parameter.get("required")],
    }


def _resolve(document, schema):
    while "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    return schema
