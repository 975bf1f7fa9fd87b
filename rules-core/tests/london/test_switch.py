from london.helpers import JOKERS, dealt, line, play, refusal


def test_a_switch_branches_and_adds_an_end_for_the_round():
    game = play(dealt(*JOKERS, "switch", "street_square", "street_triangle"), "D3-D2", "D2-F4")
    game = play(game, "D2-C1")
    assert line(game)["ends"] == ["D3", "F4", "C1"]
    assert refusal(game, "D2-E1").code == "wrong_start"
    assert line(play(game, "C1-B1"))["ends"] == ["D3", "F4", "B1"]


def test_a_branch_starts_on_the_line():
    game = play(dealt(*JOKERS, "switch", "street_square"), "D3-D2", "D2-F4")
    error = refusal(game, "B1-C1")
    assert error.code == "wrong_start"
    assert error.detail == "B1 is not on the green line, so no branch can start there."


def test_an_early_switch_only_flips_the_next_card():
    view = dealt("switch", "street_square").view()
    assert view["ask"] == {
        "cards": ["switch", "street_square"],
        "symbol": "square",
        "switch": False,
    }
    assert view["turn"] == 1


def test_a_switch_on_turn_two_does_nothing_after_a_double_section():
    game = dealt("street_square", "switch", "street_triangle", power="double_section")
    game = play(game, "D3-D2 double_section", "D2-C1")
    assert refusal(game, "D2-E1").code == "wrong_start"
    assert {action.from_ for action in game.legal_actions(0)[:-1]} == {"D3", "C1"}


def test_a_switch_on_an_empty_line_starts_at_the_departure():
    game = play(dealt(*JOKERS, "switch", "street_square"), "pass", "pass")
    assert {action.from_ for action in game.legal_actions(0)[:-1]} == {"D3"}
