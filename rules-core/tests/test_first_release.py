"""What a program could do with release 0.1.0, beyond playing the same games."""

import copy
import pickle

import pytest

from signalbox_rules import europe, get_ruleset, load_game, london, new_game

# As release 0.1.0 pickled them.
PICKLES = {
    london.Draw("D3", "D2", "joker"): (
        b"\x80\x02csignalbox_rules.london._actions\nDraw\nq\x00)\x81"
        b"q\x01]q\x02(X\x02\x00\x00\x00D3q\x03X\x02\x00\x00\x00D2q\x04X\x05\x00\x00\x00jokerq\x05eb."
    ),
    london.Pass(): (b"\x80\x02csignalbox_rules.london._actions\nPass\nq\x00)\x81q\x01]q\x02b."),
    europe.ClaimRoute("a-b", {"red": 1}): (
        b"\x80\x02csignalbox_rules.europe._actions\nClaimRout"
        b"e\nq\x00)\x81q\x01]q\x02(X\x03\x00\x00\x00a-bq\x03X\x03\x00\x00\x00redq\x04K\x01\x86q\x05\x85q\x06eb."
    ),
}


@pytest.mark.parametrize("action", PICKLES, ids=repr)
def test_an_action_is_pickled_alike_in_both_releases(action):
    assert pickle.loads(PICKLES[action]).to_json() == action.to_json()
    assert pickle.dumps(action, 2) == PICKLES[action]


@pytest.mark.parametrize("id_", ["london", "europe"])
def test_a_ruleset_can_be_sent_to_another_process(id_):
    ruleset = get_ruleset(id_)
    assert pickle.loads(pickle.dumps(ruleset)) is copy.deepcopy(ruleset) is ruleset


def test_a_picture_needs_no_seat_where_it_shows_none():
    ruleset, view = get_ruleset("europe"), new_game("europe").view()
    assert ruleset.picture(view, ["A", "B"], None) == ruleset.picture(view, ["A", "B"])


def test_a_london_snapshot_may_have_fields_of_its_keeper():
    game = new_game("london")
    snapshot = game.snapshot() | {"note": 1, "extras": None}
    snapshot["state"]["note"] = 1
    assert load_game(snapshot) == game
