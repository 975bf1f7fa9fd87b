"""Version 1 of both games plays exactly as it did in release 0.1.0."""

import json
from pathlib import Path

import pytest

from traces import GAMES, trace

RECORDED = json.loads(Path(__file__).with_name("traces.json").read_text("utf-8"))


@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_game_shows_what_the_first_release_showed(name):
    assert trace(name) == RECORDED[name]
