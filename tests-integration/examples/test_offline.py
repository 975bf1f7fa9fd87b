"""The offline example runs the library's wheel in Pyodide, under Node."""

import shutil
import sys

import pytest

from harness.manual import ROOT, blocks
from harness.programs import need
from sdks.tools import run
from signalbox_rules import new_game
from signalbox_rules.bots import make_bot


def scores(ruleset):
    game = new_game(ruleset, 2, "example")
    while game.to_act:
        seat = game.to_act[0]
        bot = make_bot(ruleset, ["greedy", "beginner"][seat], game.turn_id)
        game = game.apply(seat, bot.choose(game.view(seat), game.legal_actions(seat)))
    return " ".join(map(str, [ruleset, *game.scores]))


@pytest.mark.slow
def test_pyodide_plays_the_same_games_as_python(tmp_path):
    need("npm")
    ignored = shutil.ignore_patterns("node_modules", "dist", "__pycache__", "tests")
    library = shutil.copytree(ROOT / "rules-core", tmp_path / "rules-core", ignore=ignored)
    (script,) = blocks("rules-core/examples/offline/README.md", "sh")
    script = script.replace("python3", sys.executable)
    output = run("sh", "-ec", script, cwd=library / "examples/offline")
    assert output.splitlines()[-2:] == [scores("london"), scores("europe")]
