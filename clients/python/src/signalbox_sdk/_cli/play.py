"""`signalbox play`: finds a seat, then hands over to the player."""

import argparse
import re
from collections.abc import Callable
from contextlib import suppress

from .._client import Client
from . import seating
from .exits import OK, UsageError
from .player import Player
from .saved import SavedSeat, check_record_file
from .screen import Quit, Screen
from .server import connect, read_link

_NEW_GAME_FLAGS = (
    "bots",
    "invite",
    "option",
    "seed",
    "turn_seconds",
    "hints",
    "takebacks",
    "friend",
    "wait",
    "clock",
    "forfeit_after",
    "spectators",
    "rematch",
    "metadata",
)


def play(args: argparse.Namespace) -> int:
    screen = Screen()
    with suppress(Quit):
        url, take_seat = _plan(screen, args)
        with connect(args, url) as client:
            check_record_file(args.save)
            seat: SavedSeat | None = take_seat(client)
            while seat is not None:
                seat = Player(client, screen, seat, args.save).play(args.do)
    return OK


def _plan(
    screen: Screen, args: argparse.Namespace
) -> tuple[str | None, Callable[[Client], SavedSeat]]:
    """The server, if the arguments imply one, and how to get the seat there."""
    if not (args.resume or args.token or "/" in (args.game or "")):
        if args.do is not None:
            raise UsageError("--do needs a seat: give --resume, or a game and its --token.")
        return None, lambda client: seating.create(client, screen, args)
    for flag in _NEW_GAME_FLAGS:
        if getattr(args, flag) is not None:
            raise UsageError(f"--{flag.replace('_', '-')} is only for a new game.")
    link = read_link(args.game) if args.game else None
    if args.token:
        if link is None or not re.fullmatch(r"[!-~]+", token := args.token.strip()):
            raise UsageError("--token takes a seat's token, and needs the game's id or link.")
        return link.url, lambda client: SavedSeat(client.url, link.game_id, token)
    if link and link.invite and not args.resume:
        return link.url, lambda client: seating.join(client, link, args)
    saved = seating.find_saved(screen, link.game_id if link else None)
    return saved.url, lambda client: saved
