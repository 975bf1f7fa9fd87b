import json
from copy import deepcopy
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from europe.helpers import claim, play, position, random_play
from signalbox_rules import InvalidInput, load_game, new_game

# Written by the first release. Never regenerate it: it stands for the games that users have stored.
STORED = json.loads((Path(__file__).parent / "format_1.json").read_text("utf-8"))


def test_a_snapshot_of_format_1_opens_and_plays_on():
    game = load_game(STORED["snapshot"])
    view = game.view(game.to_act[0])
    assert {field: view[field] for field in STORED["view"]} == STORED["view"]
    for seat, action in STORED["actions"]:
        game = game.apply(seat, action)
    assert list(game.scores) == STORED["totals"]


def in_a_tunnel():
    game = position("bb", deck="bww", routes=[["berlin-frankfurt-1"]], tickets=[["paris-wien"]])
    return play(game, claim("munchen-venezia", "bb")).snapshot()


@pytest.mark.parametrize(
    "damage",
    [
        {"deck": ""},
        {"discards": "r"},
        {"discards": "?"},
        {"face_up": "wproy-"},
        {"seed": "\ud800"},
        {"shuffles": -1},
        {"ticket_pile": ["paris-wien"]},
        {"ticket_pile": ["nowhere"]},
        {"ticket_pile": ["moskva-palermo"]},
        {"routes": {"nowhere": 0}},
        {"routes": {"berlin-wien": 2}},
        {"routes": {"berlin-wien": -1}},
        {"routes": {"munchen-venezia": 1}},
        {"routes": {"berlin-frankfurt-1": 0, "berlin-frankfurt-2": 1}},
        {
            "routes": dict.fromkeys(["petrograd-stockholm", "budapest-kyiv", "palermo-smyrna"], 0)
            | {"berlin-danzig": 0}
        },
        {"stations": {"nowhere": 0}},
        {"stations": dict.fromkeys(["wien", "roma", "riga", "kyiv"], 1)},
        {"phase": "turn"},
        {"phase": "finished"},
        {"turn": 0},
        {"turn": 2},
        {"turn": 1001},
        {"turns_left": 0},
        {"turns_left": 3},
        {"passes": 2},
        {"tunnel": None},
        {"players": []},
        {"last_move": {"seat": 0, "action": {"type": "pass"}, "effects": [{"type": "nothing"}]}},
        {"unknown": 1},
    ],
    ids=str,
)
def test_an_impossible_table_is_refused(damage):
    snapshot = in_a_tunnel()
    snapshot["state"] |= damage
    with pytest.raises(InvalidInput):
        load_game(snapshot)


def test_a_missing_option_is_not_guessed():
    snapshot = in_a_tunnel()
    del snapshot["options"]["failed_tunnel"]
    with pytest.raises(InvalidInput):
        load_game(snapshot)


def places(data):
    for key, item in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(item, dict | list):
            yield from places(item)


def test_random_damage_is_refused_or_leaves_a_game_that_can_be_played():
    random = Random(1)
    games = list(random_play(new_game("europe", 3, "damage", {"tickets_drawn": 2}), random))
    snapshots = list({game.view()["phase"]: game.snapshot() for game in games}.values())
    values = [None, True, -1, 0, 1, 2, 1000, 1.5, "", "L", [], {}, [[]], "paris-wien", "pending"]
    values += ["opening", "turn", "second_pick", "tunnel", "tickets", "finished"]
    opened = 0
    for _ in range(2000):
        snapshot = deepcopy(random.choice(snapshots))
        holder, key = random.choice(list(places(snapshot["state"])))
        if random.random() < 0.1:
            del holder[key]
        else:
            holder[key] = deepcopy(random.choice(values))
        try:
            game = load_game(snapshot)
        except InvalidInput:
            continue
        opened += 1
        for later in islice(random_play(game, random), 10):
            json.dumps([later.view(0), later.result, later.snapshot()])
    assert 0 < opened < 600
