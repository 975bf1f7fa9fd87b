"""The `signalbox` command."""

import os
import sys
from collections.abc import Sequence

from .._errors import SignalboxError
from .._files import FileError
from .arguments import build_parser
from .exits import CLOSED_PIPE, FAILED, INTERRUPTED, USAGE, UsageError, exit_code, explain
from .screen import prepare_streams, warn

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        try:
            return _run(argv)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes stdout once more as it exits, and would report the failure again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return CLOSED_PIPE
        warn(f"error: {error}")
        return FAILED


def _run(argv: Sequence[str] | None) -> int:
    parser = build_parser()
    args = parser.parse_args(argv)
    if args.command is None:
        parser.print_help(sys.stderr)
        return USAGE
    try:
        return int(args.run(args))
    except (UsageError, FileError) as error:
        warn(f"error: {error}")
        return USAGE
    except SignalboxError as error:
        warn(f"error: {explain(error)}")
        return exit_code(error)
