"""The TypeScript SDK's `commands.ts`: each command for the client and for a seat."""

import re
import textwrap
from typing import NamedTuple

from commands import COMMANDS, ON_SEAT, Argument, Command

MODULE = """// The plain commands. `make openapi` writes this from clients/generate: do not edit.

import type {{ CallOptions, ChangeOptions, TokenOption }} from "./calls.js";
import {{ change, read, segment }} from "./calls.js";
import type {{ Transport }} from "./transport.js";
import type {{ JoinedGame, Query, Schemas }} from "./types.js";

export abstract class Commands {{
  /** @internal */
  protected abstract readonly transport: Transport;

{commands}}}

export abstract class SeatCommands {{
  abstract readonly gameId: string;
  abstract get token(): string;
  /** @internal */
  protected abstract readonly api: Commands;
  /** @internal */
  protected abstract number(options: CallOptions): Promise<number>;

{seat_commands}}}
"""
PLAIN = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean"}


class Parameter(NamedTuple):
    name: str
    type: str


def camel(name: str) -> str:
    return re.sub(r"_(\w)", lambda found: found[1].upper(), name)


def takes_whole_body(command: Command) -> bool:
    return sum(argument.required for argument in command.given_in("body")) > 1


def positional(command: Command) -> list[Parameter]:
    def parameter(argument: Argument) -> Parameter:
        field = f'Schemas["{command.body}"]["{argument.key}"]'
        return Parameter(camel(argument.name), PLAIN.get(str(argument.schema.get("type")), field))

    path = [parameter(argument) for argument in command.given_in("path")]
    if takes_whole_body(command):
        return [*path, Parameter("body", f'Schemas["{command.body}"]')]
    return [*path, *(parameter(a) for a in command.given_in("body") if a.required)]


def head(command: Command, name: str, parameters: list[Parameter], token: str | None) -> str:
    options = [f'Query<"{command.operation_id}">'] if command.given_in("query") else []
    if not takes_whole_body(command):
        optional = [a.key for a in command.given_in("body") if not a.required]
        options += [f'Pick<Schemas["{command.body}"], "{key}">' for key in optional]
    options += [*filter(None, [token]), "ChangeOptions" if command.idempotent else "CallOptions"]
    default = "" if token and command.needs_token else " = {}"
    lines = [f"{name}: {type}" for name, type in parameters]
    lines.append(f"options: {' & '.join(options)}{default}")
    about = "\n\n".join(textwrap.fill(paragraph, 94) for paragraph in command.about)
    about = "".join(f"   * {line}".rstrip() + "\n" for line in about.splitlines())
    listed = "".join(f"    {line},\n" for line in lines)
    signature = f"async {camel(name)}(\n{listed}  ): Promise<{returned(command)}>"
    return f"  /**\n{about}   */\n  {signature} {{\n"


def reply_type(command: Command) -> str:
    # The document does not say that whoever has just joined has a seat.
    return "JoinedGame" if command.reply == "JoinedGame" else f'Schemas["{command.reply}"]'


def returned(command: Command) -> str:
    if command.media_type != "application/json":
        return "string"
    return reply_type(command) + (f'["{command.field}"]' if command.field else "")


def fields(arguments: list[Argument]) -> str:
    values = {a.key: camel(a.name) if a.required else f"options.{a.key}" for a in arguments}
    return f"{{ {', '.join(k if k == v else f'{k}: {v}' for k, v in values.items())} }}"


def method(command: Command) -> str:
    names = {argument.key: camel(argument.name) for argument in command.arguments}
    path = re.sub(r"{(\w+)}", lambda found: f"${{segment({names[found[1]]})}}", command.path)
    if command.method == "GET":
        call = "read(path, options)"
    else:
        parts = [f'method: "{command.method}"', "path", "signal: options.signal"]
        if command.takes_token:
            parts.append("token: options.token")
        if query := command.given_in("query"):
            parts.append(f"query: {fields(query)}")
        if body := command.given_in("body"):
            parts.append("body" if takes_whole_body(command) else f"body: {fields(body)}")
        call = f"{{ {', '.join(parts)} }}"
        call = f"change({call}, options)" if command.idempotent else f"{call} as const"
    if command.media_type != "application/json":
        reply = f'(await this.transport.send({{ ...call, accept: "{command.media_type}" }})).text'
    else:
        reply = f'this.transport.json<{reply_type(command)}>(call, "{command.sign}")'
        reply = f"(await {reply}).{command.field}" if command.field else reply
    token = "Required<TokenOption>" if command.needs_token else "TokenOption"
    return (
        head(command, command.name, positional(command), token if command.takes_token else None)
        + f"    const path = `{path}`;\n    const call = {call};\n    return {reply};\n  }}\n"
    )


def seat_method(command: Command) -> str:
    known = {"gameId": "this.gameId", "seat": "await this.number(options)"}
    passed = [known.get(name, name) for name, _ in positional(command)]
    passed.append("{ ...options, token: this.token }")
    own = [parameter for parameter in positional(command) if parameter.name not in known]
    return (
        head(command, ON_SEAT[command.name], own, None)
        + f"    return this.api.{camel(command.name)}({', '.join(passed)});\n  }}\n"
    )


def source() -> str:
    return MODULE.format(
        commands="\n".join(map(method, COMMANDS)),
        seat_commands="\n".join(seat_method(c) for c in COMMANDS if c.name in ON_SEAT),
    )
