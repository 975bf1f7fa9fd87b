"""The ways to get a seat: a new game, an invite, a token, or one that was saved."""

import argparse
import getpass
import random
import re
from typing import Any

from rich.text import Text

from .._client import Client
from .._errors import Conflict
from ..types import NewSeat, RulesetSummary
from .exits import UsageError
from .menu import Choice, Menu, choose
from .orders import play_command
from .saved import SavedSeat, saved_seats
from .screen import Screen, scrub
from .server import Link
from .tables.base import default_bot

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MOST_SEATS = 100  # Only keeps `--bots 9999999999` from filling the memory.


def create(client: Client, screen: Screen, args: argparse.Namespace) -> SavedSeat:
    ruleset = _ruleset(client, screen, args.game)
    name = _name(args)
    own = NewSeat(name=name, ready=False) if args.wait else NewSeat(name=name)
    seats = [own, *_other_seats(ruleset, args)]
    alone = all(seat.get("bot") for seat in seats[1:])
    options = dict(_option(ruleset, text) for text in args.option or ())
    if "first_seat" in ruleset["options"]["properties"]:
        # Drawn from the seed, if there is one, so that it repeats the whole game.
        options.setdefault("first_seat", random.Random(args.seed).randrange(len(seats)))
    created = client.create_game(
        ruleset["id"],
        seats,
        options=options,
        # The players run this game themselves, also where the server needs a key to create it.
        managed=False,
        seed=args.seed,
        turn_seconds=args.turn_seconds,
        hints=args.hints,
        takebacks=alone if args.takebacks is None else args.takebacks,
        clock=args.clock,
        forfeit_after_timeouts=args.forfeit_after,
        spectators=args.spectators,
        rematch=args.rematch,
        metadata=args.metadata and dict(args.metadata),
    )
    tokens = created["tokens"]
    game_id, token = created["game"]["id"], str(tokens["seats"][0])
    for bot in dict.fromkeys(filter(None, (seat.get("bot") for seat in seats))):
        if about := ruleset["bot_descriptions"].get(bot):
            screen.say(f"{bot.capitalize()} bot: {about}", "dim")
    for friend, theirs in zip(args.friend or (), tokens["seats"][1:], strict=False):
        screen.say(f"For {friend}: {play_command(client.url, game_id, str(theirs))}", "bold")
    return SavedSeat(
        client.url, game_id, token, ruleset["id"], name, tokens["invite"], tokens["host"]
    )


def join(client: Client, link: Link, args: argparse.Namespace) -> SavedSeat:
    name = _name(args)
    try:
        joined = client.join(link.game_id, str(link.invite), name)
    except Conflict as error:
        mine = any(seat.game_id == link.game_id for seat in saved_seats())
        command = "play --resume" if mine else "watch"
        error.detail += f" Try: signalbox {command} '{Link(client.url, link.game_id)}'"
        raise
    return SavedSeat(client.url, link.game_id, joined["token"], joined["game"]["ruleset"], name)


def find_saved(screen: Screen, game: str | None) -> SavedSeat:
    """`game` is the start of an id, a ruleset's id, or None for any."""
    seats = [s for s in saved_seats() if s.game_id.startswith(game or "") or s.ruleset == game]
    if not seats:
        which = f"in the game {game}" if game else "to resume"
        raise UsageError(
            f"this computer has no saved seat {which}. Start a game with `signalbox play`, "
            "join one by its invite link, or look on with `signalbox watch`."
        )
    if len(seats) == 1:
        return seats[0]
    choices = [
        Choice(Text(scrub(f"{s.ruleset} as {s.name}, game {s.game_id[:8]} on {s.url}")), s)
        for s in seats
    ]
    seat: SavedSeat = choose(screen, Menu("Which game? The latest is first.", choices))
    return seat


def _ruleset(client: Client, screen: Screen, wanted: str | None) -> RulesetSummary:
    rulesets = {ruleset["id"]: ruleset for ruleset in scrub(client.list_rulesets())}
    if wanted is None:
        choices = [Choice(Text(r["name"]), r["id"], [r["id"]]) for r in rulesets.values()]
        wanted = choose(screen, Menu("Which game?", choices))
    if (ruleset := rulesets.get(wanted.strip().lower())) is None:
        raise UsageError(f"GAME must be {', '.join(rulesets)} or an invite link, not {wanted!r}.")
    return ruleset


def _name(args: argparse.Namespace) -> str:
    try:
        return str(getpass.getuser() if args.name is None else args.name)
    except (OSError, KeyError):
        return "Player"


def _other_seats(ruleset: RulesetSummary, args: argparse.Namespace) -> list[NewSeat]:
    friends = [NewSeat(name=name, ready=False) for name in args.friend or ()]
    friends += [NewSeat(open=True)] * min(args.invite or 0, _MOST_SEATS)
    least, most = ruleset["min_seats"], ruleset["max_seats"]
    bots = [default_bot(ruleset)] * (least - 1 - len(friends)) if args.bots is None else []
    for word in re.findall(r"[^,\s]+", ",".join(args.bots or ()).lower()):
        if word in ruleset["bots"]:
            bots.append(word)
        elif re.fullmatch(r"[0-9]{1,9}", word):
            bots += [default_bot(ruleset)] * min(int(word), _MOST_SEATS)
        else:
            known = ", ".join(ruleset["bots"])
            raise UsageError(f"--bots takes a number or names among {known}, not {word!r}.")
    if not least <= 1 + len(friends) + len(bots) <= most:
        raise UsageError(
            f"{ruleset['name']} seats {least} to {most}, you included. Change --bots or --invite."
        )
    return friends + [NewSeat(bot=bot) for bot in bots]


def _option(ruleset: RulesetSummary, text: str) -> tuple[str, Any]:
    name, given, value = (part.strip() for part in text.lower().partition("="))
    name = name.replace("-", "_")
    known = ruleset["options"]["properties"]
    if name not in known:
        raise UsageError(f"{ruleset['name']} has no option {name!r}. It has {', '.join(known)}.")
    if not given:
        return name, True
    return name, int(value) if re.fullmatch(r"-?[0-9]{1,9}", value) else _TRUTH.get(value, value)
