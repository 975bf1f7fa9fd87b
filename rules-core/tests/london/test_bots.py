import json
from random import Random
from statistics import fmean

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from london.helpers import BOARD, EXTRAS, JOKERS, dealt, pass_game, play, random_positions
from signalbox_rules import load_game, new_game
from signalbox_rules.bots import make_bot
from signalbox_rules.london import Circle, Pass
from signalbox_rules.london._bots import expert as expert_bot

BOTS = ["random", "beginner", "greedy", "skilled", "expert"]


def choice(name, game, seat=0, seed=0):
    return make_bot("london", name, seed).choose(game.view(seat), game.legal_actions(seat))


def played(names, seed, options=None):
    """The finished game and its actions. Views go through JSON, as they do over HTTP."""
    game, actions = new_game("london", len(names), str(seed), options), []
    bots = [make_bot("london", name, seed) for name in names]
    while game.to_act:
        seat = game.to_act[0]
        view = json.loads(json.dumps(game.view(seat)))
        actions.append(bots[seat].choose(view, game.legal_actions(seat)))
        game = game.apply(seat, actions[-1])
    return game, actions


def with_hidden_cards_shuffled(game, rng):
    snapshot, view = game.snapshot(), game.view()
    decks = snapshot["state"]["decks"].split()
    for i in range(view["round"] - 1, 4):
        seen = len(view["flipped"]) if i == view["round"] - 1 else 0
        decks[i] = decks[i][:seen] + "".join(rng.sample(decks[i][seen:], 11 - seen))
    snapshot["state"]["decks"] = " ".join(decks)
    return load_game(snapshot)


@pytest.mark.parametrize("name", BOTS)
def test_changing_hidden_cards_never_changes_a_choice(name):
    rng, changed = Random(0), 0
    for game in list(random_positions(2, 1, EXTRAS))[:-1:3]:
        other, seat = with_hidden_cards_shuffled(game, rng), game.to_act[0]
        changed += other.snapshot() != game.snapshot()
        assert choice(name, other, seat) == choice(name, game, seat)
    assert changed > 15


@pytest.mark.parametrize("name", BOTS)
def test_a_seed_repeats_a_whole_game(name):
    assert played([name], 1, EXTRAS)[1] == played([name], 1, EXTRAS)[1]


@pytest.mark.parametrize("name", BOTS)
def test_a_hint_ranks_every_action(name):
    for game in list(random_positions(1, 4, EXTRAS))[:-1]:
        actions = game.legal_actions(0)
        ranked = make_bot("london", name).rank(game.view(0), actions)
        assert sorted(map(actions.index, dict(ranked))) == list(range(len(actions)))
        assert all(-10 < value < 300 for _, value in ranked)


@pytest.mark.parametrize("name", BOTS[1:])
def test_a_bot_needs_a_seats_view_of_a_game_in_play(name):
    bot, game = make_bot("london", name), dealt()
    with pytest.raises(ValueError, match="seat's view"):
        bot.choose(game.view(None), game.legal_actions(0))
    with pytest.raises(ValueError, match="game is over"):
        bot.choose(pass_game(game).view(0), game.legal_actions(0))


def test_greedy_takes_the_largest_gain():
    for game in list(random_positions(1, 6, {"objectives": True}))[:-1]:
        best = max(game.apply(0, action).scores for action in game.legal_actions(0))
        assert game.apply(0, choice("greedy", game)).scores == best


def test_greedy_counts_both_sections_of_a_double():
    assert (
        choice("greedy", dealt("street_square", power="double_section")).power == "double_section"
    )


@pytest.mark.parametrize("name", BOTS[1:])
def test_the_circle_is_left_to_the_end_of_the_round(name):
    game = play(dealt(*JOKERS, power="circle"), "D3-D2")
    assert make_bot("london", name).rank(game.view(0), [Circle("D2"), Pass()])[0][0] == Pass()


@pytest.mark.parametrize(
    ("name", "least", "most"), [("beginner", 90, 115), ("greedy", 120, 130), ("skilled", 135, 155)]
)
def test_each_level_has_its_average(name, least, most):
    assert least < fmean(played([name], seed)[0].scores[0] for seed in range(100)) < most


def test_the_beginner_never_passes_when_it_can_draw():
    for game in list(random_positions(1, 3, EXTRAS))[:-1]:
        can_draw = any(action.type == "draw" for action in game.legal_actions(0))
        assert choice("beginner", game).type == ("draw" if can_draw else "pass")


def test_the_expert_is_far_ahead_of_greedy():
    assert fmean(played(["expert"], seed)[0].scores[0] for seed in range(5)) > 145


@pytest.mark.slow
def test_the_expert_uses_powers_meets_objectives_and_beats_greedy_with_them():
    games = [played(["greedy", "expert"], seed, EXTRAS)[0] for seed in range(4)]
    assert fmean(game.scores[1] - game.scores[0] for game in games) > 15
    sheets = [game.view()["sheets"][1] for game in games]
    used = {line["power"] for sheet in sheets for line in sheet["lines"] if line["power_used"]}
    assert used == {power["id"] for power in BOARD["powers"]}
    assert fmean(sheet["score"]["objective_points"] for sheet in sheets) >= 10


def test_the_expert_takes_the_best_last_move_of_a_game():
    for seed in range(5):
        *_, game, _ = random_positions(1, seed, {"objectives": True})
        ranked = make_bot("london", "expert").rank(game.view(0), game.legal_actions(0))
        assert all(value == game.apply(0, action).scores[0] for action, value in ranked)


def test_the_expert_thinks_on_one_thread_and_gives_the_others_back(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    seen, search = set(), expert_bot.expected_totals
    monkeypatch.setattr(
        expert_bot, "expected_totals", lambda *args: seen.update(threads()) or search(*args)
    )
    game = new_game("london", seed="example")
    with threadpool_limits(2, "blas"):
        before = threads()
        make_bot("london", "expert").choose(game.view(0), game.legal_actions(0))
        assert seen == {1 for _ in before} and threads() == before
