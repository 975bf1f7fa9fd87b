"""The command line and its help."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from .. import __version__, _conformance
from .._conformance import compare
from .._terminal import plain
from .._transport import DEFAULT_URL
from .exits import EXIT_CODES
from .play import play
from .replay import replay
from .watch import watch

_PLAY_EXAMPLES = """\
examples:
  signalbox play london                      alone
  signalbox play london -o powers --bots 2   with powers, against two bots
  signalbox play europe                      against one bot
  signalbox play europe -o preset=published --bots expert,random
  signalbox play europe --invite 2           prints a link for two friends
  signalbox play 'LINK'                      joins by such a link
  signalbox play --resume                    goes back to a game that you quit

In a game, type ? for help. Seats are kept in $XDG_STATE_HOME/signalbox
(~/.local/state/signalbox) until their game ends."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(plain(message))


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="signalbox",
        description="Play, watch and check games on a Signalbox server.",
        epilog=EXIT_CODES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"signalbox {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")

    def command(
        run: Callable[[argparse.Namespace], int], name: str, about: str, **more: Any
    ) -> argparse.ArgumentParser:
        description = f"{about[0].upper()}{about[1:]}."
        subparser = commands.add_parser(name, help=about, description=description, **more)
        subparser.set_defaults(run=run)
        return subparser

    about = "play a game: alone, against bots or with friends"
    raw = argparse.RawDescriptionHelpFormatter
    _add_play(command(play, "play", about, epilog=_PLAY_EXAMPLES, formatter_class=raw))
    _add_watch(command(watch, "watch", "follow a game as a spectator"))
    _add_replay(command(replay, "replay", "judge a game's record and show where it leads"))
    about = "test a server or an engine against the rules and the protocol"
    _conformance.add_arguments(command(_conformance.run, "conformance", about))
    about = "play random games on two servers or engines, and write where they differ"
    compare.add_arguments(command(compare.run, "compare", about))
    return parser


def _add_play(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", nargs="?", type=_text, help="london, europe, or an invite link")
    add("--name", type=_text, help="what the others call you (default: your login name)")
    add("--resume", action="store_true", help="go back to a saved seat; GAME may be its id or link")
    add("--token", help="play the seat that this token holds; GAME is the game's id or link")
    _add_save(parser)
    add = parser.add_argument_group("a new game").add_argument
    add(
        "--bots",
        metavar="N|NAMES",
        type=_text,
        action="append",
        help="a number of greedy bots, or names such as random,greedy,expert "
        "(default: as few as the game needs)",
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
        "-o",
        "--option",
        metavar="NAME[=VALUE]",
        type=_text,
        action="append",
        help="a rule option; may be repeated. London: objectives, powers. Europe: preset, trains, "
        "starting_cards, tickets_drawn, failed_tunnel, last_round_trains",
    )
    add("--seed", type=_text, help="any text; the same seed gives the same deal")
    add("--turn-seconds", metavar="S", type=_count, help="a bot finishes a turn that takes longer")
    add(
        "--hints",
        action=argparse.BooleanOptionalAction,
        help="allow hints (default: only if you are the one human)",
    )
    _add_server(parser)


def _add_watch(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", type=_text, help="the game's link or id")
    add("--from-start", action="store_true", help="first tell all that has happened so far")
    add("--json", action="store_true", help="print every event as a line of JSON, and no board")
    _add_save(parser)
    _add_server(parser)


def _add_replay(parser: argparse.ArgumentParser) -> None:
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


def _text(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise argparse.ArgumentTypeError("is not valid text in the terminal's encoding") from None
    return text
