"""The parts of the web table that need no browser: the move in hand, and the sentences."""

import json
import os
import subprocess
from pathlib import Path

from harness.programs import need
from signalbox_rules import get_ruleset, new_game, to_json
from signalbox_rules.bots import make_bot

TESTS = Path(__file__).parent / "node"
BOARD = get_ruleset("london").board()


def run_node(name, **environment):
    command = [need("node"), "--test", str(TESTS / name)]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr


def position(game, **more):
    return {"view": game.view(0), "legal": [to_json(a) for a in game.legal_actions(0)], **more}


def greedy_game(seed, powers):
    """Each position of a solo game in which every hint of `greedy` is followed."""
    game, number = new_game("london", seats=1, seed=seed, options={"powers": powers}), 0
    while game.to_act:
        bot = make_bot("london", "greedy", seed=str(number))
        (hint, _), *_ = bot.rank(game.view(0), game.legal_actions(0))
        yield position(game, hint=to_json(hint))
        game, number = game.apply(0, hint), number + 1


def purple(cards, *sections):
    deck = [*cards, *(card for card in BOARD["cards"] if card not in cards)]
    game = new_game("london", seats=1, setup={"pencils": BOARD["colors"], "decks": [deck] * 4})
    for section in sections:
        game = game.apply(0, {"type": "draw", "from": section[:2], "to": section[3:]})
    return position(game)


def test_londons_move_in_hand(tmp_path):
    seeds = {"a1": (False, 2), "b1": (True, 29), "q2": (True, 16), "c2": (False, 24)}
    games = {seed: list(greedy_game(seed, powers)) for seed, (powers, _) in seeds.items()}
    shapes = ("triangle", "pentagon", "circle", "square")
    named = {seed: games[seed][hints] for seed, (_, hints) in seeds.items()} | {
        "long": purple([f"street_{shape}" for shape in shapes], "C6-E4", "E4-E5", "E5-E6"),
        "short": purple(["street_square", "street_triangle"], "C6-C5"),
        "hook": purple(
            ["street_square", "street_joker", "underground_joker", "underground_square"],
            *("C6-C5", "C5-C4", "C6-B5"),
        ),
    }
    played = [position for game in games.values() for position in game]
    positions = tmp_path / "positions.json"
    positions.write_text(json.dumps({"board": BOARD, "named": named, "played": played}))
    run_node("london.test.js", POSITIONS=str(positions))


def test_the_sentences():
    run_node("story.test.js")


def test_every_example_of_the_reference_page(service):
    run_node("examples.test.js", URL=service.url, API_KEY=service.api_key)
