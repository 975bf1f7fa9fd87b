"""Programs that were written against the last release keep working with this service."""

from harness import release
from sdks.tools import run

OLD_PROGRAMS = """
import io, sys, signalbox_sdk
from sdks.players import play_sync
from signalbox_sdk._cli import main
assert signalbox_sdk.__file__.startswith(sys.argv[1])
_, sent, events, followed = play_sync(None, None, "europe")
assert sent and events == followed
sys.stdin = io.StringIO("p\\n" * 50)
assert main(["play", "london", "--bots", "1"]) == 0
"""


def test_the_released_sdk_and_terminal_game_play_to_the_end(service):
    source = release.source()
    program = f"import sys; sys.path.insert(0, ''); {OLD_PROGRAMS}"
    command = [*release.python(), "-c", program, source]
    assert "Game over." in run(
        *command, cwd=source / "tests-integration", SIGNALBOX_URL=service.url
    )
