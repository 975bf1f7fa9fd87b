import pytest

from signalbox_sdk._conformance.expectations import Failure, expect, expect_actions

PASS = {"type": "pass"}
DRAW = {"type": "draw", "from": "C6", "to": "E6"}


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        ({"a": 1}, {"a": 1, "b": 2}),
        ([{"a": 1}, {}], [{"a": 1, "b": 2}, {"c": 3}]),
        ({"hand": {"red": 1, "blue": 2}}, {"hand": {"blue": 2, "red": 1}}),
        ({"a": None}, {"a": None}),
        (1, 1.0),
    ],
)
def test_matches(expected, actual):
    expect("state", expected, actual)


@pytest.mark.parametrize(
    ("expected", "actual", "message"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 2}]}, "state.a[0].b: expected 1, got 2"),
        ({"a": None}, {}, "state.a: expected null, got nothing"),
        ([1], [1, 2], "state: expected [1], got [1, 2]"),
        ([1, 2], [2, 1], "state[0]: expected 1, got 2"),
        ({}, None, "state: expected {}, got null"),
        (1, True, "state: expected 1, got true"),
        (False, 0, "state: expected false, got 0"),
        ({"hand": {}}, {"hand": {"red": 1}}, 'state.hand: expected {}, got {"red": 1}'),
        ({"hand": {}}, {"hand": {"red": 0}}, 'state.hand: expected {}, got {"red": 0}'),
        ({"hand": {}}, {}, "state.hand: expected {}, got nothing"),
    ],
)
def test_a_mismatch_names_its_place(expected, actual, message):
    with pytest.raises(Failure) as failure:
        expect("state", expected, actual)
    assert str(failure.value) == message


def test_an_exact_match_allows_no_more_keys():
    with pytest.raises(Failure, match=r"state\.a\.b: expected nothing, got 1"):
        expect("state", {"a": {}}, {"a": {"b": 1}}, exactly=True)


def test_legal_actions_are_a_set_and_null_is_an_absent_field():
    expect_actions([PASS, DRAW], [dict(reversed(DRAW.items()), power=None), PASS])


@pytest.mark.parametrize(
    ("actual", "message"),
    [
        ([PASS], 'expected 2 in all; missing: [{"from": "C6", "to": "E6", "type": "draw"}], got 1'),
        ([PASS, DRAW, DRAW | {"power": "joker"}], 'surplus: [{"from": "C6", "power": "joker"'),
        ([PASS, DRAW, PASS], 'got 3 in all; surplus: [{"type": "pass"}]'),
    ],
)
def test_a_wrong_legal_list_shows_the_difference(actual, message):
    with pytest.raises(Failure) as failure:
        expect_actions([PASS, DRAW], actual)
    assert message in str(failure.value)
