import pytest

from london.helpers import JOKERS, POWERS, dealt, line, pass_game, pass_round, play, refusal, sheet
from signalbox_rules.london import Circle, Draw, Pass


def first_line(game):
    return sheet(game)["lines"][0], sheet(game)["score"]["lines"][0]


@pytest.mark.parametrize("power", POWERS)
def test_only_the_pencils_own_power_can_be_named(power):
    game = play(dealt(*JOKERS, "street_square", power=power), "D3-D2", "D2-F4")
    for other in set(POWERS) - {power}:
        assert refusal(game, f"D2-C1 {other}").code == "power_unavailable"


def test_a_double_section_keeps_the_seat_on_the_same_card():
    game = dealt("street_square", power="double_section")
    first = play(game, "D3-D2 double_section")
    assert (first.to_act, first.turn_id, first.last_event["effects"]) == ((0,), game.turn_id, [])
    assert sheet(first)["second_section"] == "square"
    assert refusal(first, "D2-E1").code == "wrong_symbol"
    assert refusal(first, "D2-C1 double_section").code == "power_unavailable"
    second = play(first, "D2-C1")
    assert (second.view()["turn"], sheet(second)["second_section"]) == (2, None)
    assert line(second)["power_used"]
    assert refusal(second, "D3-A3 double_section").code == "power_unavailable"


def test_passing_the_second_section_keeps_the_power():
    game = play(dealt("street_square", power="double_section"), "D3-D2 double_section", "pass")
    assert (game.view()["turn"], line(game)["power_used"]) == (2, False)
    assert Draw("D3", "A3", "double_section") in game.legal_actions(0)


def test_after_a_joker_the_first_section_picks_the_symbol():
    game = play(dealt("street_joker", power="double_section"), "D3-D2 double_section")
    assert sheet(game)["second_section"] == "square"
    assert {action.to for action in game.legal_actions(0)[:-1]} == {"C1", "G3", "F4"}
    error = refusal(game, "D2-E1")
    assert error.detail == "E1 is a triangle station, and the second section needs a square."


def test_after_a_joker_the_central_station_leaves_the_symbol_open():
    game = play(dealt(*JOKERS, power="double_section"), "D3-E4", "E4-F4 double_section")
    assert sheet(game)["second_section"] == "any"
    assert {"G4", "F5", "E5", "B1"} <= {action.to for action in game.legal_actions(0)[:-1]}


def test_after_a_plain_card_the_central_station_keeps_its_symbol():
    game = dealt("street_joker", "street_circle", power="double_section")
    game = play(game, "D3-E4", "E4-F4 double_section")
    assert refusal(game, "F4-F5").code == "wrong_symbol"
    assert Draw("F4", "G4") in game.legal_actions(0)


def test_a_switch_card_serves_both_sections():
    game = dealt(*JOKERS, "switch", "street_circle", power="double_section")
    game = play(game, "D3-E4", "D3-D2", "D3-A3 double_section", "D3-F1")
    assert line(game)["ends"] == ["E4", "D2", "A3", "F1"]


def test_a_double_on_the_last_turn_holds_the_round_open():
    game = play(dealt(power="double_section"), *["pass"] * 9, "D3-D2 double_section")
    assert (game.view()["round"], game.view()["last_turn"]) == (1, True)
    assert play(game, "D2-C1").view()["round"] == 2


def test_the_joker_power_is_for_other_symbols_once_a_round():
    game = dealt("street_square", power="joker")
    assert refusal(game, "D3-D2 joker").code == "power_not_needed"
    assert refusal(play(game, "D3-A3 joker"), "D3-D2 joker").code == "power_unavailable"


def test_the_joker_power_is_not_needed_with_a_joker_card():
    game = dealt("street_joker", power="joker")
    assert refusal(game, "D3-A3 joker").code == "power_not_needed"
    assert not any(action.power for action in game.legal_actions(0)[:-1])


def test_the_switch_power_waits_for_turn_three():
    game = dealt(*JOKERS, "street_square", power="switch")
    assert refusal(game, "D3-D2 switch").code == "power_unavailable"
    game = play(game, "D3-D2")
    assert refusal(game, "D2-F4 switch").code == "power_unavailable"
    game = play(game, "D2-F4")
    assert refusal(game, "F4-F5 switch").code == "power_not_needed"
    assert refusal(game, "D2-E1 switch").code == "wrong_symbol"
    assert line(play(game, "D2-C1 switch"))["ends"] == ["D3", "F4", "C1"]


def test_the_switch_power_is_not_needed_with_a_switch_card():
    game = play(dealt(*JOKERS, "switch", "street_square", power="switch"), "D3-D2", "D2-F4")
    assert refusal(game, "D2-C1 switch").code == "power_not_needed"


def test_a_circle_counts_twice_and_does_not_end_the_turn():
    game = play(dealt(*JOKERS, power="circle"), "D3-D2", "D2-C1")
    circled = play(game, Circle("D2"))
    assert (circled.to_act, circled.turn_id) == ((0,), game.turn_id)
    assert (game.scores, circled.scores, line(circled)["circled"]) == ((4,), (6,), "D2")
    assert circled.last_event["effects"] == []
    assert refusal(circled, Circle("D3")).code == "power_unavailable"


def test_a_circle_is_no_second_visit_or_interchange():
    game = play(dealt(*JOKERS, power="circle"), "D3-E4", "E4-F4", Circle("F4"))
    score = sheet(game)["score"]
    assert (score["tourist_visits"], score["interchange_points"], score["total"]) == (1, 0, 7)


def test_a_circle_needs_a_station_of_a_line_with_a_section():
    game = dealt(*JOKERS, power="circle")
    assert not any(isinstance(action, Circle) for action in game.legal_actions(0))
    assert refusal(game, Circle("D3")).code == "not_on_line"
    game = play(game, "D3-D2")
    assert game.legal_actions(0)[-3:] == [Circle("D3"), Circle("D2"), Pass()]
    assert refusal(game, Circle("A1")).code == "not_on_line"
    assert refusal(game, "D2-C1 circle").code == "power_unavailable"


def test_a_circle_checks_the_station_then_the_power():
    assert refusal(dealt(power="joker"), Circle("Z9")).code == "unknown_station"
    assert refusal(dealt(power="joker"), Circle("A1")).code == "power_unavailable"


def test_an_unused_circle_goes_to_the_best_district():
    game = pass_round(play(dealt(*JOKERS, power="circle"), "D3-E4", "E4-F4"))
    drawn, score = first_line(game)
    assert (drawn["circled"], drawn["power_used"], score["max_stations"]) == ("E4", True, 3)


def test_an_unused_circle_is_placed_in_the_last_round_too():
    game = pass_round(pass_round(pass_round(dealt(*JOKERS, power="joker"))))
    assert line(game)["power"] == "circle"
    assert pass_game(play(game, "F8-G9")).result["scores"][0]["total"] == 3


def test_a_wasted_circle_stays_where_it_was_put():
    game = pass_round(play(dealt(*JOKERS, power="circle"), "D3-E4", Circle("D3"), "E4-F4"))
    drawn, score = first_line(game)
    assert (drawn["circled"], score["max_stations"]) == ("D3", 2)


def test_a_line_with_no_section_gets_no_circle():
    drawn, score = first_line(pass_round(dealt(power="circle")))
    assert (drawn["circled"], score["points"]) == (None, 0)


def test_a_power_is_fresh_for_the_pencils_next_holder():
    game = play(dealt("street_square", seats=4, power="joker"), "D3-A3 joker")
    assert Draw("D3", "A3", "joker") in pass_round(game).legal_actions(1)
