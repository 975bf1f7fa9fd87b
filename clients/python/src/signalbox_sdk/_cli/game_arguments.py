"""The flags of `play`, `watch` and `replay`."""

import argparse
import re
from pathlib import Path

from .._transport import DEFAULT_URL

PLAY_EXAMPLES = """\
examples:
  signalbox play london                      alone
  signalbox play london -o powers --bots 2   with powers, against two bots
  signalbox play europe                      against a beginner bot
  signalbox play europe -o preset=published --bots skilled,expert
  signalbox play europe --invite 2           prints a link for two friends
  signalbox play europe --friend Bo --clock 600+10
  signalbox play 'LINK'                      joins by an invite link
  signalbox play --resume                    goes back to a game that you quit
  signalbox play --resume --do pause         gives one order, such as resign or abort

In a game, type ? for help. Seats are kept in $XDG_STATE_HOME/signalbox
(~/.local/state/signalbox) until their game ends."""


def add_play(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "game",
        metavar="GAME",
        nargs="?",
        type=_text,
        help="london, europe, another of the server's rulesets, or an invite link",
    )
    add("--name", type=_text, help="what the others call you (default: your login name)")
    add("--resume", action="store_true", help="go back to a saved seat; GAME may be its id or link")
    add("--token", help="play the seat that this token holds; GAME is the game's id or link")
    add("--do", metavar="ORDER", type=_text, help="give one of the orders that ? lists, and stop")
    _add_save(parser)
    add = parser.add_argument_group("a new game").add_argument
    add(
        "--bots",
        metavar="N|NAMES",
        type=_text,
        action="append",
        help="a number of beginner bots, or names among random, beginner, greedy, skilled and "
        "expert, as in greedy,expert (default: as few beginners as the game needs)",
    )
    add(
        "--invite",
        metavar="N",
        type=_count,
        nargs="?",
        const=1,
        help="keep N seats (default: 1) for friends, and print their link",
    )
    add(
        "--friend",
        metavar="NAME",
        type=_text,
        action="append",
        help="invite this player, who may decline, and print their command; may be repeated",
    )
    add("--wait", action="store_true", default=None, help="start only when you say so")
    add(
        "-o",
        "--option",
        metavar="NAME[=VALUE]",
        type=_text,
        action="append",
        help="a rule option; may be repeated. London: objectives, powers. Europe: preset, trains, "
        "starting_cards, tickets_drawn, failed_tunnel, last_round_trains, "
        "first_seat (default: by chance)",
    )
    add("--seed", type=_text, help="any text; the same seed gives the same deal")
    add("--turn-seconds", metavar="S", type=_count, help="a bot finishes a turn that takes longer")
    add(
        "--forfeit-after",
        metavar="N",
        type=_count,
        help="with --turn-seconds: a seat forfeits after N timeouts in a row",
    )
    add(
        "--clock",
        metavar="S[+S]",
        type=_clock,
        help="a bank of seconds for each player, and what each turn adds; at zero a seat forfeits",
    )
    add(
        "--spectators",
        action=argparse.BooleanOptionalAction,
        help="let anyone with the link watch (default: yes)",
    )
    add("--rematch", action=argparse.BooleanOptionalAction, help="allow a rematch (default: yes)")
    add(
        "--metadata",
        metavar="KEY=VALUE",
        type=_pair,
        action="append",
        help="a note for your backend; may be repeated",
    )
    add(
        "--hints",
        action=argparse.BooleanOptionalAction,
        help="allow hints (default: only if you are the one human)",
    )
    add(
        "--takebacks",
        action=argparse.BooleanOptionalAction,
        help="allow `undo` (default: only if you are the one human)",
    )
    _add_server(parser)


def add_watch(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", type=_text, help="the game's link or id")
    add("--token", type=_token, help="a seat's or the host's, for a game without spectators")
    add("--from-start", action="store_true", help="first tell all that has happened so far")
    add("--json", action="store_true", help="print every event as a line of JSON, and no board")
    _add_save(parser)
    _add_server(parser)


def add_replay(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        metavar="FILE",
        nargs="+",
        type=Path,
        help="one or more records, as --save writes them; - reads standard input",
    )
    add("--moves", action="store_true", help="also list the actions")
    add("--until", metavar="N", type=_count, help="stop after the first N actions")
    add("--json", action="store_true", help="print each verdict as a line of JSON, and no board")
    _add_server(parser)


def _add_save(parser: argparse.ArgumentParser) -> None:
    about = "when the game ends, add its record to FILE, for `signalbox replay`"
    parser.add_argument("--save", metavar="FILE", type=Path, help=about)


def _add_server(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the server").add_argument
    add("--url", type=_text, help=f"default: $SIGNALBOX_URL, or {DEFAULT_URL}")
    add("--api-key", metavar="KEY", help="if the server needs one (default: $SIGNALBOX_API_KEY)")


def _count(text: str) -> int:
    if not text.strip().isdecimal():
        raise argparse.ArgumentTypeError(f"must be a whole number, not {text!r}")
    return int(text)


def _clock(text: str) -> dict[str, int]:
    if not (parts := re.fullmatch(r"\s*([0-9]{1,9})\s*(?:\+\s*([0-9]{1,9})\s*)?", text)):
        raise argparse.ArgumentTypeError(f"must be seconds, as in 600 or 600+10, not {text!r}")
    return {"initial_seconds": int(parts[1]), "increment_seconds": int(parts[2] or 0)}


def _pair(text: str) -> tuple[str, str]:
    key, given, value = _text(text).partition("=")
    if not given:
        raise argparse.ArgumentTypeError(f"must be KEY=VALUE, not {text!r}")
    return key.strip(), value


def _token(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", token := text.strip()):
        raise argparse.ArgumentTypeError("is not a token")
    return token


def _text(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise argparse.ArgumentTypeError("is not valid text in the terminal's encoding") from None
    return text
