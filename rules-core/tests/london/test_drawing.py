import pytest

from london.helpers import JOKERS, dealt, line, move, pass_round, play, refusal
from signalbox_rules.london import Draw


def test_the_first_section_leaves_the_departure_for_the_cards_symbol():
    assert dealt("street_square").legal_actions(0) == [*map(move, ["D3-D2", "D3-G3", "pass"])]


def test_a_joker_leads_anywhere():
    actions = dealt("underground_joker").legal_actions(0)
    assert [a.to for a in actions[:-1]] == ["B1", "F1", "D2", "A3", "G3", "C4", "E4", "D7"]


@pytest.mark.parametrize("symbol", ["circle", "triangle", "square", "pentagon"])
def test_the_central_station_answers_every_card(symbol):
    game = play(dealt("street_joker", f"street_{symbol}"), "D3-E4")
    assert Draw("E4", "F4") in game.legal_actions(0)


def test_a_line_grows_at_both_ends():
    game = dealt(*JOKERS)
    assert line(game)["ends"] == ["D3"]
    assert line(play(game, "D3-D2"))["ends"] == ["D3", "D2"]
    drawn = line(play(game, "D3-D2", "D3-E4"))
    assert (drawn["stations"], drawn["ends"]) == (["D3", "D2", "E4"], ["D2", "E4"])


def test_another_colours_departure_is_an_ordinary_station():
    assert line(play(dealt(*JOKERS), "D3-D7", "D7-C6"))["stations"] == ["D3", "D7", "C6"]


@pytest.mark.parametrize(
    ("text", "code", "detail"),
    [
        ("Z9-D2", "unknown_station", 'There is no station "Z9".'),
        ("A1-D4", "unknown_station", 'There is no station "D4".'),
        ("Z9-D2 joker", "unknown_station", 'There is no station "Z9".'),
        ("A1-J10 joker", "power_unavailable", "This game is played without pencil powers."),
        ("D2-C1", "wrong_start", "D2 is not an end of the green line: start at D3 or F4."),
        ("A1-J10", "wrong_start", "A1 is not an end"),
        ("D3-J10", "no_such_section", "No section can join D3 and J10."),
        ("D3-D3", "no_such_section", "No section can join D3 and D3."),
        ("D3-A3", "wrong_symbol", "A3 is a circle station, and this card needs a square."),
        ("D3-D2", "station_revisited", "D2 is already on the green line."),
        ("D3-G3", "section_crosses", "D3–G3 would cross the green section D2–F4."),
    ],
)
def test_the_first_rule_broken_gives_the_code_and_a_sentence(text, code, detail):
    game = play(dealt(*JOKERS, "street_square"), "D3-D2", "D2-F4")
    error = refusal(game, text)
    assert error.code == code
    assert error.detail.startswith(detail)


def test_an_empty_line_must_start_at_its_departure():
    assert refusal(dealt(), "A1-B1").detail == "The green line must start at D3, not at A1."


def test_a_section_of_another_colour_is_taken_in_both_directions():
    game = pass_round(play(dealt(*JOKERS), "D3-G3", "G3-H4"))
    error = refusal(game, "H4-G3")
    assert (error.code, error.detail) == ("section_taken", "H4–G3 is already on the green line.")


def test_other_sheets_are_not_in_the_way():
    game = play(play(dealt(*JOKERS, seats=2), "D3-D7"), "C6-E6", seat=1)
    assert line(game, seat=1)["sections"] == [{"from": "C6", "to": "E6"}]


def test_a_callers_text_is_quoted_short_and_harmless():
    detail = refusal(dealt(), Draw("\x1b[2J" + "x" * 1000, "D2")).detail
    assert detail.isprintable()
    assert len(detail) < 150
