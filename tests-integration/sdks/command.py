"""Runs the signalbox command from tests."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

GAME_LINK = re.compile(r"http://\S+/#/game/([\w-]+)")


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def game_id(self):
        return GAME_LINK.search(self.out)[1]


def sit(client, ruleset, *seats, **settings):
    """The game's id, and the arguments that play seat 0."""
    created = client.create_game(ruleset, seats, **settings)
    game_id = created["game"]["id"]
    return game_id, ("play", game_id, f"--token={created['tokens']['seats'][0]}")


@contextmanager
def process(*args, **env):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "signalbox_sdk", *args]
    with subprocess.Popen(command, **pipes, encoding="utf-8", env=os.environ | env) as child:
        try:
            yield child
        finally:
            child.kill()


def read_until(child, pattern):
    for line in child.stdout:
        if found := re.search(pattern, line):
            return found
    raise AssertionError(f"No line has {pattern}. {child.stderr.read()}")
