"""Child processes that do not outlive their parent."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

_PR_SET_PDEATHSIG = 1
REFUSAL_FILE = "refusal"  # beside the metrics: why workers have stopped the start, a line each


class CannotStart(Exception):
    """Its text tells the operator what is wrong."""


def start(command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    """On Linux the child gets SIGTERM if this process dies, even by kill -9."""
    if sys.platform == "linux":
        prctl = ctypes.CDLL(None).prctl
        options["preexec_fn"] = lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, **options)


def stop(children: Sequence["subprocess.Popen[bytes]"], seconds: float) -> None:
    for child in children:
        child.terminate()
    for child in children:
        try:
            child.wait(seconds)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()


def refuse_start(gunicorn: int, cause: str) -> None:
    """A worker stops gunicorn, and leaves the cause for the supervisor to print."""
    with Path(os.environ["PROMETHEUS_MULTIPROC_DIR"], REFUSAL_FILE).open("a") as file:
        print(cause, file=file)
    if os.getppid() == gunicorn:  # An orphan's parent is a stranger, such as init.
        os.kill(gunicorn, signal.SIGTERM)
