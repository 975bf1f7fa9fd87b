import os
import subprocess
import sys
from random import Random

import pytest

from europe.helpers import (
    DRAW,
    claim,
    pay,
    play,
    position,
    random_play,
    take,
    with_other_secrets,
)
from signalbox_rules import new_game, to_json
from signalbox_rules.bots import make_bot

PLANNERS = ["beginner", "greedy", "skilled", "expert"]


def choice(name, game, seed=0):
    seat = game.to_act[0]
    return to_json(make_bot("europe", name, seed).choose(game.view(seat), game.legal_actions(seat)))


def finished(names, seed, options):
    game = new_game("europe", len(names), seed, options)
    while game.to_act:
        game = play(game, choice(names[game.to_act[0]], game, game.turn_id))
    return game


def wins(name, rival, preset, games):
    tables = [[name, rival], [rival, name]]
    played = [finished(tables[n % 2], f"test-{n}", {"preset": preset}) for n in range(games)]
    return sum(game.result["winners"] == [n % 2] for n, game in enumerate(played))


@pytest.mark.parametrize("preset", ["house", "published"])
@pytest.mark.parametrize("name", PLANNERS[:2])
def test_a_planner_beats_random_nine_times_in_ten(name, preset):
    assert wins(name, "random", preset, 10) >= 9


@pytest.mark.slow
@pytest.mark.parametrize(("name", "below"), [("greedy", "beginner"), ("skilled", "greedy")])
def test_a_level_beats_the_one_below_but_not_always(name, below):
    assert 40 < wins(name, below, "house", 80) < 72


@pytest.mark.slow
def test_expert_beats_greedy():
    assert wins("expert", "greedy", "house", 12) >= 8


@pytest.mark.parametrize("name", PLANNERS)
def test_a_table_of_bots_uses_its_trains_up(name):
    game = finished([name] * 4, "table", {"trains": 15, "tickets_drawn": 3})
    assert game.view()["ending"] == "last_round"


@pytest.mark.parametrize("name", ["random", *PLANNERS])
@pytest.mark.parametrize(("seats", "preset"), [(2, "house"), (4, "published")])
def test_changing_hidden_cards_never_changes_a_choice(name, seats, preset):
    random = Random(seats)
    *games, _ = random_play(new_game("europe", seats, "hidden", {"preset": preset}), random)
    for game in [games[0], *random.sample(games, 12), games[-1]]:
        other = with_other_secrets(game, game.to_act[0], random)
        assert choice(name, other) == choice(name, game)


@pytest.mark.parametrize("name", PLANNERS)
def test_a_bot_takes_the_colour_that_its_ticket_needs(name):
    routes, tickets = [["budapest-wien-1", "sarajevo-sofia"]], [["budapest-sofia"]]
    game = position("pp", face_up="wgpgw", routes=routes, tickets=tickets, trains=10)
    assert choice(name, game) == take(2)


@pytest.mark.parametrize("name", PLANNERS)
def test_on_its_last_turn_a_bot_prefers_a_ticket_to_a_longer_route(name):
    table = {"routes": [["angora-smyrna"], ["budapest-kyiv"]], "tickets": [["angora-athina"]]}
    assert choice(name, position("bbbbL", turns_left=1, **table))["route"] == "athina-smyrna"


@pytest.mark.parametrize("name", PLANNERS[1:])
def test_on_its_last_turn_a_bot_saves_a_ticket_with_a_station(name):
    table = {"routes": [["angora-smyrna"], ["athina-smyrna"]], "tickets": [["angora-athina"]]}
    assert choice(name, position("b", turns_left=1, **table))["city"] in ("athina", "smyrna")


@pytest.mark.parametrize("name", PLANNERS)
def test_a_bot_pays_for_a_tunnel_in_colour_before_locomotives(name):
    game = position(
        "oooo" + "L", deck="oww", routes=[["athina-smyrna"]], tickets=[["angora-athina"]]
    )
    assert choice(name, play(game, claim("angora-smyrna", "ooo"))) == pay("o")


@pytest.mark.parametrize("name", PLANNERS)
def test_a_bot_draws_no_ticket_on_its_last_turn(name):
    game = position(routes=[[], ["petrograd-stockholm"]], trains=10, turns_left=2)
    assert choice(name, game) in (DRAW, *map(take, range(5)))


PRINT_A_GAME = """
from signalbox_rules import new_game
from signalbox_rules.bots import make_bot
game = new_game("europe", 2, "again")
bots = [make_bot("europe", name, 7) for name in ("expert", "greedy")]
while game.to_act:
    seat = game.to_act[0]
    ranked = bots[seat].rank(game.view(seat), game.legal_actions(seat))
    print(ranked[:3])
    game = game.apply(seat, ranked[0][0])
"""


def test_bots_play_the_same_game_in_another_process():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", PRINT_A_GAME], env=os.environ | {"PYTHONHASHSEED": hash_seed}
        )
        for hash_seed in ("1", "2")
    )
    assert b"ClaimRoute" in first
    assert first == second
