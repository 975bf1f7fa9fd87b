"""`signalbox replay`"""

import argparse
import hashlib
import json
import sys
from pathlib import Path
from typing import Any

from rich.text import Text

from .._client import Client
from .._errors import Conflict, IllegalAction, InvalidRequest, SignalboxError
from .._files import Document, FileError, parse_documents, read_documents
from ..types import Replay
from .exits import OK, exit_code, explain
from .screen import Screen, scrub, warn
from .server import connect, ruleset_of
from .tables import Table, table_for
from .tables.narration import count

_ENDED_EARLY = {
    "forfeit": "The record says that a forfeit ended the game here.",
    "aborted": "The record says that the game was called off here.",
}


def replay(args: argparse.Namespace) -> int:
    records = [_checked(document) for path in args.files for document in _read(path)]
    screen = Screen()
    with connect(args) as client:
        return max(_judge(client, screen, record, args) for record in records)


def _read(path: Path) -> list[Document]:
    if path == Path("-"):
        return parse_documents(Path("standard input"), sys.stdin.buffer.read())
    return read_documents(path)


def _checked(document: Document) -> Document:
    if "ruleset" in document.value:
        return document
    if "steps" in document.value:
        cause = "this is a test case, not a record; run it with `signalbox conformance`"
    else:
        cause = 'this is not a game\'s record: it has no "ruleset"'
    raise FileError(document.path, document.line, cause)


def _judge(client: Client, screen: Screen, document: Document, args: argparse.Namespace) -> int:
    record, whole = document.value, True
    if args.until is not None and isinstance(record.get("actions"), list):
        whole = args.until >= len(record["actions"])
        record = record | {"actions": record["actions"][: args.until]}
    try:
        verdict = client.replay(record)
    except (IllegalAction, InvalidRequest, Conflict) as error:
        if args.json:
            print(json.dumps(error.problem), flush=True)
        warn(f"{document.path}, line {document.line}: {_refusal(record, error)}")
        return exit_code(error)
    if args.json:
        print(json.dumps(verdict), flush=True)
    else:
        _show(screen, _table(client, screen, record, verdict), record, args.moves, whole)
    return OK


def _refusal(record: dict[str, Any], error: SignalboxError) -> str:
    index = error.action_index
    if index is None or error.errors:
        return explain(error)
    step = json.dumps(record["actions"][index], ensure_ascii=False)
    return f"action {index} (from 0) is refused: {explain(error)} {step}"


def _table(client: Client, screen: Screen, record: dict[str, Any], verdict: Replay) -> Table:
    game = {"seats": record["seats"], "options": record.get("options") or {}, **verdict}
    return table_for(ruleset_of(client, record), scrub(game), screen.width)


def _show(screen: Screen, table: Table, record: dict[str, Any], moves: bool, whole: bool) -> None:
    actions = scrub(record.get("actions") or [])
    screen.show(table.title())
    for index, step in enumerate(actions if moves else []):
        who = table.name(step["seat"])
        screen.show(Text.assemble(f"{index:>4}  {who}: ", table.describe(step["action"])))
    if table.game["result"]:
        screen.show("", *table.ending())
    else:
        screen.show("", *table.overview())
        to_act = " and ".join(map(table.name, table.game["to_act"]))
        outcome = record.get("outcome")
        reason = outcome.get("reason") if isinstance(outcome, dict) and whole else None
        news = _ENDED_EARLY.get(str(reason), f"The game is not over. To act: {to_act}.")
        if reason == "forfeit":
            screen.show("", *table.scores(table.game["standings"]["scores"]))
        screen.say(news)
    screen.say(f"The record is legal: {count(len(actions), 'action')}.", "green")
    if seed := record.get("seed"):
        screen.say(f"Seed's SHA-256: {hashlib.sha256(seed.encode()).hexdigest()}", "dim")
