"""Europe's move in hand needs no browser. It is tested on positions that the library plays."""

import json

from signalbox_rules import get_ruleset, new_game, to_json
from signalbox_rules.bots import make_bot
from web.test_under_node import run_node


def positions(seed, options):
    """Seat 0's, in and out of turn, with a sample of its legal actions of each type."""
    game, bot = new_game("europe", 2, seed, options), make_bot("europe", "greedy", seed)
    while game.to_act:
        seat = game.to_act[0]
        by_type = {}
        for action in to_json(game.legal_actions(0)):
            by_type.setdefault(action["type"], []).append(action)
        legal = [
            action for listed in by_type.values() for action in listed[:: len(listed) // 12 or 1]
        ]
        yield {"view": game.view(0), "legal": legal}
        game = game.apply(seat, bot.choose(game.view(seat), game.legal_actions(seat)))


def test_europes_move_in_hand(tmp_path):
    deals = {"h1": {}, "h2": {"tickets_drawn": 3}, "h3": {}, "h4": {"failed_tunnel": "keep_cards"}}
    played = [position for deal in deals.items() for position in positions(*deal)]
    file = tmp_path / "positions.json"
    file.write_text(json.dumps({"board": get_ruleset("europe").board(), "played": played}))
    run_node("europe.test.js", POSITIONS=str(file))
