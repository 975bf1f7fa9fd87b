"""The Python SDK's `_commands.py`: each command for the client and a seat, async and blocking."""

import re
import textwrap

from commands import COMMANDS, ON_SEAT, Argument, Command
from document import SCHEMAS, Schema, referred
from python_types import RENAMED, STATUSES

MODULE = '''"""The plain commands. `make openapi` writes this from clients/generate: do not edit."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, cast

from . import types
from ._blocking import blocking
from ._calls import ActionLike, Call, new_key, segment
from ._transport import Transport


class Commands:
    """A method with an optional `token` uses the client's API key when it is given none."""

    _transport: Transport

{commands}

class SeatCommands(ABC):
    _api: Commands
    _game_id: str
    _token: str

    @abstractmethod
    async def _number(self) -> int: ...

{seat_commands}

class BlockingCommands:
{blocking}

class BlockingSeatCommands:
{blocking_seat}
'''
PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}


def annotation(schema: Schema, given: bool) -> str:
    """The type of an argument that is `given`, or of a reply. Null is left to the caller."""
    if "$ref" in schema:
        name = referred(schema)
        return "ActionLike" if given and name == "Action" else f"types.{RENAMED.get(name, name)}"
    if schema.get("enum") == STATUSES:
        return "types.Status"
    kind = schema["type"] if isinstance(schema["type"], str) else schema["type"][0]
    if kind == "array":
        return f"{'Sequence' if given else 'list'}[{annotation(schema['items'], given)}]"
    return PLAIN.get(kind, "Mapping[str, Any]" if given else "dict[str, Any]")


def returned(command: Command) -> str:
    if command.media_type != "application/json":
        return "str"
    if command.field:
        return annotation(SCHEMAS[command.reply]["properties"][command.field], given=False)
    return annotation({"$ref": command.reply}, given=False)


def head(command: Command, name: str, arguments: list[Argument], *keywords: str) -> str:
    typed = [(a, f"{a.name}: {annotation(a.schema, given=True)}") for a in arguments]
    first = [text for argument, text in typed if argument.required]
    last = [*keywords, *(f"{text} | None = None" for a, text in typed if not a.required)]
    if command.idempotent:
        last.append("idempotency_key: str | None = None")
    parameters = ", ".join(["self", *first, *(["*", *last] if last else [])])
    about = "\n\n".join(textwrap.fill(paragraph, 88) for paragraph in command.about)
    about = textwrap.indent(f'"""{about}{chr(10) * (len(command.about) > 1)}"""', " " * 8)
    return f"    async def {name}({parameters}) -> {returned(command)}:\n{about}\n"


def method(command: Command) -> str:
    names = {argument.key: argument.name for argument in command.arguments}
    path = re.sub(r"{(\w+)}", lambda found: f"{{segment({names[found[1]]})}}", command.path)
    call = [repr(command.method), f"f{path!r}", *["token"] * command.takes_token]
    for place in ("query", "body"):
        if arguments := command.given_in(place):
            call.append(f"{place}={{{', '.join(f'{a.key!r}: {a.name}' for a in arguments)}}}")
    if command.idempotent:
        call.append("idempotency_key=idempotency_key or new_key()")
    if command.media_type == "application/json":
        field = f"[{command.field!r}]" if command.field else ""
        reply = f"(await self._transport.json(call, {command.sign!r})){field}"
        reply = f"cast({returned(command)}, {reply})"
    else:
        call.append(f"headers={{'Accept': {command.media_type!r}}}")
        reply = "(await self._transport.send(call)).text"
    token = "token: str" if command.needs_token else "token: str | None = None"
    return (
        head(command, command.name, command.arguments, *[token] * command.takes_token)
        + f"        call = Call({', '.join(call)})\n        return {reply}\n"
    )


def seat_method(command: Command) -> str:
    known = {"game_id": "self._game_id", "seat": "await self._number()"}
    passed = [f"{a.name}={known.get(a.key, a.name)}" for a in command.arguments]
    passed += ["token=self._token", *["idempotency_key=idempotency_key"] * command.idempotent]
    own = [argument for argument in command.arguments if argument.key not in known]
    return (
        head(command, ON_SEAT[command.name], own)
        + f"        return await self._api.{command.name}({', '.join(passed)})\n"
    )


def source() -> str:
    on_seat = [command for command in COMMANDS if command.name in ON_SEAT]
    return MODULE.format(
        commands="\n".join(map(method, COMMANDS)),
        seat_commands="\n".join(map(seat_method, on_seat)),
        blocking="".join(f"    {c.name} = blocking(Commands.{c.name})\n" for c in COMMANDS),
        blocking_seat="".join(f"    {n} = blocking(SeatCommands.{n})\n" for n in ON_SEAT.values()),
    )
