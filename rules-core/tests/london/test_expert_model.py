"""The expert searches with its own vectorised rules, which must be the referee's."""

import subprocess
import sys
from importlib.resources import files
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from london.helpers import BOARD, EXTRAS, pass_round, random_positions
from signalbox_rules.london import Circle
from signalbox_rules.london._bots.features import describe
from signalbox_rules.london._bots.network import Network, trained_network
from signalbox_rules.london._bots.positions import answers, from_sheets, settled
from signalbox_rules.london._bots.search import _next_turns
from signalbox_rules.london._view import own_sheet


def position(game, at_turn_of):
    """The game's sheet of that round, as the expert holds it once the card is answered."""
    view = at_turn_of.view(0)
    lines = game.view(0)["sheets"][0]["lines"][: view["round"]]
    view["sheets"][0] |= {"lines": lines, "second_section": None}
    return settled(from_sheets(view, [own_sheet(view)]))


def turn_ends(game):
    """Every game in which the solo seat has answered this card, without a circle."""
    for action in game.legal_actions(0):
        if not isinstance(action, Circle):
            after = game.apply(0, action)
            still_to_act = after.to_act and after.turn_id == game.turn_id
            yield from turn_ends(after) if still_to_act else [after]


def turn_starts(seed, options):
    game = next(random_positions(1, seed, options))
    while game.to_act:
        yield game
        ends = list(turn_ends(game))
        game = ends[seed % max(1, len(ends) - 1)]
    yield game


@pytest.mark.parametrize("options", [{}, EXTRAS], ids=["base", "extras"])
@pytest.mark.parametrize("seed", range(6))
def test_the_model_finds_the_same_answers_and_scores_as_the_referee(seed, options):
    starts = list(turn_starts(seed, options))
    for previous, game in pairwise(starts[:-1]):
        cards = game.view()["ask"]["cards"]
        card, switch = np.array([BOARD["cards"].index(cards[-1])]), np.array([len(cards) == 2])
        _, found = answers(position(game, previous), card, switch)
        scores = {row.tobytes(): s for row, s in zip(found, describe(found).score, strict=True)}
        # The model's score already counts the circle that the round's end will bring.
        assert scores == {
            position(end, game).tobytes(): (
                end if game.view()["last_turn"] else pass_round(end)
            ).scores[0]
            for end in turn_ends(game)
        }


def test_the_chances_of_the_next_turn_add_up():
    positions = np.concatenate([position(game, game) for game in list(turn_starts(0, {}))[:-2]])
    row, _, switch, chance = _next_turns(positions)
    assert np.bincount(row, chance) == pytest.approx(1)
    cards = positions["cards"]
    assert np.bincount(row, chance * switch) == pytest.approx(cards[:, -1] / cards.sum(axis=1))


def test_the_weights_are_small():
    assert len(files("signalbox_rules.london").joinpath("data/expert.npz").read_bytes()) < 2_000_000


def test_the_training_script_makes_a_network_like_the_shipped_one(tmp_path):
    script = Path(__file__).parents[2] / "training" / "train_london.py"
    command = [sys.executable, script, tmp_path / "new.npz", "--games", "1"]
    subprocess.run(command, check=True, capture_output=True)
    new, shipped = Network.load(tmp_path / "new.npz"), trained_network()
    assert [w.shape for w, _ in new.layers] == [w.shape for w, _ in shipped.layers]
    assert all(np.isfinite(weights).all() for weights, _ in new.layers)
