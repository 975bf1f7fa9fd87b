"""The command line and its help."""

import argparse
from collections.abc import Callable
from typing import Any, NoReturn

from .. import __version__, _conformance
from .._conformance import compare
from .._terminal import plain
from .exits import EXIT_CODES
from .game_arguments import PLAY_EXAMPLES, add_play, add_replay, add_watch
from .play import play
from .replay import replay
from .watch import watch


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
    add_play(command(play, "play", about, epilog=PLAY_EXAMPLES, formatter_class=raw))
    add_watch(command(watch, "watch", "follow a game as a spectator"))
    add_replay(command(replay, "replay", "judge a game's record and show where it leads"))
    about = "test a server or an engine against the rules and the protocol"
    _conformance.add_arguments(command(_conformance.run, "conformance", about))
    about = "play random games on two servers or engines, and write where they differ"
    compare.add_arguments(command(compare.run, "compare", about))
    return parser
