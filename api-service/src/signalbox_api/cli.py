"""The signalbox-api command."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

from gevent import monkey

from . import __version__


def main() -> None:
    """Exits with 1 if the work fails, and with 2 for a bad argument or setting."""
    arguments = _parser().parse_args()
    if arguments.command != "serve":
        monkey.patch_all()  # Before anything imports socket, ssl or threading.
    from .runtime.commands import run

    try:
        run(arguments)
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="signalbox-api",
        description="A referee for railway board games.",
        epilog="Settings are environment variables that begin with SIGNALBOX_. Without "
        "SIGNALBOX_REDIS_URL, games are kept by a private Redis in the data directory.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    data_home = Path(os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share"))

    def add(name: str, about: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=about, description=about.capitalize() + ".")
        command.add_argument(
            "--data-dir",
            type=Path,
            default=data_home / "signalbox",
            metavar="DIR",
            help="where the private Redis keeps games (default: %(default)s)",
        )
        return command

    serve = add("serve", "run the service, background work included")
    serve.add_argument("--host", default="127.0.0.1", help="(default: %(default)s)")
    serve.add_argument(
        "--port", type=_within(0, 65535), default=8000, help="0 picks a free one (default: 8000)"
    )
    serve.add_argument(
        "--workers",
        type=_within(1, 256),
        default=min(4, os.cpu_count() or 1),
        metavar="N",
        help="processes that answer requests (default: %(default)s)",
    )
    serve.add_argument(
        "--no-jobs", action="store_true", help="leave background work to `signalbox-api jobs`"
    )
    add("jobs", "run only the background work: bots, deadlines and webhooks")
    add("check", "check the settings, and that the store answers and keeps what it is given")
    backup = add("backup", "write every game to a file")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.add_argument(
        "--force",
        action="store_true",
        help="replace FILE even if it is no backup, or if this store is empty or another one",
    )
    restore = add("restore", "add the games of a backup")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument(
        "--game",
        type=lambda text: text.strip().lower() or "?",
        metavar="ID",
        help="restore this game alone, even if it was deleted or had a player erased",
    )
    add("migrate", "bring the games of earlier releases to this release's format")
    return parser


def _within(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return number
