from itertools import combinations

from london import plain
from london.helpers import BOARD, POWERS
from signalbox_rules import get_ruleset
from signalbox_rules.london._board import STEPS


def test_the_sheet_has_the_printed_numbers_of_things():
    assert len(BOARD["stations"]) == 53
    assert len(BOARD["districts"]) == 13
    assert len(BOARD["sections"]) == 155
    assert sum(plain.THAMES.values()) == 24
    assert len(plain.TOURIST) == 5
    assert [s["id"] for s in BOARD["stations"] if s["symbol"] == "central"] == ["F4"]


def test_the_engine_knows_exactly_the_116_crossings():
    crossings = {pair for pair in combinations(plain.THAMES, 2) if plain.cross(*pair)}
    assert len(crossings) == 116
    for (one_ends, one), (two_ends, two) in combinations(STEPS.items(), 2):
        a, b = frozenset(one_ends), frozenset(two_ends)
        conflict = a == b or (a, b) in crossings or (b, a) in crossings
        assert (not one.compatible & two.bit) == (not two.compatible & one.bit) == conflict


def test_the_board_explains_scores_powers_and_objectives():
    assert BOARD["scoring"]["interchanges"] == {"two_lines": 2, "three_lines": 5, "four_lines": 9}
    assert POWERS == ["double_section", "joker", "switch", "circle"]
    assert [objective["target"] for objective in BOARD["objectives"]] == [8, 13, 5, 9, 6]
    assert all(entry["description"] for entry in BOARD["powers"] + BOARD["objectives"])


def test_a_caller_cannot_change_the_board():
    board = get_ruleset("london").board()
    board["stations"].clear()
    board["scoring"]["interchanges"]["two_lines"] = 100
    again = get_ruleset("london").board()
    assert len(again["stations"]) == 53
    assert again["scoring"]["interchanges"]["two_lines"] == 2
