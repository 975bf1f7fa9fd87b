"""Finds the server, and reads and writes the web table's links."""

import argparse
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from .._client import Client
from .._errors import NotFound, UnexpectedResponse
from .._retry import Retry
from .._transport import base_url, log
from ..types import Ruleset
from .exits import UsageError
from .reader import in_background
from .screen import scrub, warn

_ID = r"[\w-]+"
_LINK = re.compile(
    rf"(?P<url>https?://[^#?\s]+?)/*(?:\?[^#]*)?"
    rf"(?:#/join/(?P<joined>{_ID})/(?P<invite>[^/\s]+)|(?:#/game|/v1/games)/(?P<shown>{_ID}))/?",
    re.ASCII,
)


@dataclass(frozen=True)
class Link:
    url: str | None
    game_id: str
    invite: str | None = None

    def __str__(self) -> str:
        if self.invite:
            return f"{self.url}/#/join/{self.game_id}/{self.invite}"
        return f"{self.url}/#/game/{self.game_id}"


def read_link(text: str) -> Link:
    """An invite link, a spectator link, a game's address in the API, or its bare id."""
    text = text.strip(" \t\r\n'\"<>")
    if re.fullmatch(_ID, text, re.ASCII):
        return Link(None, text)
    if link := _LINK.fullmatch(text):
        invite = link["invite"] and unquote(link["invite"])
        return Link(link["url"], link["joined"] or link["shown"], invite)
    raise UsageError(
        f"{text!r} is not a game's id or link. A link has #/game/ or #/join/ in it; "
        "put it in quotes if your shell cuts it at the #."
    )


@contextmanager
def connect(args: argparse.Namespace, url: str | None = None) -> Iterator[Client]:
    """A client of the server that --url names or, failing that, of the one at `url`."""
    try:
        address = base_url(args.url or url)
        # Anyone can send a link, so the key in the environment stays with its own server.
        foreign = url is not None and address != base_url(args.url)
        api_key = args.api_key or ("" if foreign else None)
        # A wrong address fails at once, but a game in play rides out a restart.
        with Client(address, api_key="", timeout=5, retry=Retry(attempts=2)) as probe:
            probe.list_rulesets()
        client = Client(address, api_key=api_key, retry=Retry(attempts=9))
    except ValueError as error:
        raise UsageError(error) from None
    except NotFound:
        raise UnexpectedResponse(f"{address} is not the root of a Signalbox server.") from None
    handler = _Retries()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with client:
            yield client
    finally:
        log.removeHandler(handler)


def ruleset_of(client: Client, game: Mapping[str, Any]) -> Ruleset:
    """The ruleset of a game or a record, in that version: an older one may have another board."""
    version = game.get("rules_version")
    version = None if version is None else int(version)  # A record may say 1.0.
    return scrub(client.get_ruleset(game["ruleset"], rules_version=version))


class _Retries(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if not in_background():
            warn(record.getMessage())
