"""What every ruleset promises. Each installed version of each one is tested here, unasked.

It needs only pytest, jsonschema and the library's public names. `-k ID` picks one ruleset.
"""

import copy
import json
import math
import pickle
import re
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import pytest
from jsonschema import Draft202012Validator

from signalbox_rules import (
    Action,
    Game,
    IllegalAction,
    InvalidInput,
    game_from_view,
    get_ruleset,
    load_game,
    new_game,
    ruleset_ids,
    to_json,
    to_json_text,
)
from signalbox_rules.bots import make_bot

MOST_ACTIONS = 5000  # as many as a record may have
RULESETS = {
    f"{id_}-v{version}": get_ruleset(id_, version)
    for id_ in ruleset_ids()
    for version in get_ruleset(id_).versions
}
every_ruleset = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


class Step(NamedTuple):
    before: Game
    seat: int
    action: Action
    after: Game


def closed(schema):
    """The schema with no room for fields that it does not declare."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if schema.get("type") == "object" else {}
    return strict | {key: closed(item) for key, item in schema.items()}


@cache
def validator(ruleset, part):
    schemas = closed(ruleset.schemas())
    return Draft202012Validator(
        {"$ref": f"#/$defs/{ruleset.schema_prefix}{part}", "$defs": schemas}
    )


def option_sets(ruleset):
    """The defaults, then every option at the top of its range, then at the bottom."""
    fields = ruleset.schemas()[f"{ruleset.schema_prefix}OptionsRequest"]["properties"]
    ranges = {}
    for name, field in fields.items():
        if "enum" in field:
            ranges[name] = [value for value in field["enum"] if value is not None]
        elif "integer" in field["type"]:
            ranges[name] = [field["minimum"], field["maximum"]]
        elif "boolean" in field["type"]:
            ranges[name] = [False, True]
    return [{}, *({name: values[end] for name, values in ranges.items()} for end in (-1, 0))]


def deal(ruleset, seats, seed, options):
    return new_game(ruleset.id, seats, seed, options, rules_version=ruleset.rules_version)


def random_game(game, seed):
    random, steps = Random(seed), []
    while game.to_act:
        seat = random.choice(game.to_act)
        actions = game.legal_actions(seat)
        assert actions, "A seat that is to act has no legal action."
        kind = random.choice(sorted({action.type for action in actions}))
        action = random.choice([action for action in actions if action.type == kind])
        steps.append(Step(game, seat, action, game := game.apply(seat, action)))
        assert len(steps) <= MOST_ACTIONS
    return steps


@cache
def games(ruleset):
    """A random game for each number of seats, and one with every option at its top.

    That one has the most seats, as an option may name a seat.
    """
    defaults, top, bottom = option_sets(ruleset)
    counts = range(ruleset.min_seats, ruleset.max_seats + 1)
    tables = [
        (seats, bottom if n % 2 else defaults) for n, seats in enumerate([*counts, counts[0]])
    ]
    tables.insert(1, (counts[-1], top))
    return [
        random_game(deal(ruleset, seats, f"every-{n}", options), f"every-{n}")
        for n, (seats, options) in enumerate(tables)
    ]


def all_steps(ruleset):
    return [step for steps in games(ruleset) for step in steps]


@cache
def some_steps(ruleset):
    """The ends of each game, a few between, and a step for each mix of action and effects."""
    kinds = {
        (step.action.type, *sorted({e["type"] for e in step.after.last_event["effects"]})): step
        for step in all_steps(ruleset)
    }
    spread = [
        step for steps in games(ruleset) for step in [*steps[:: len(steps) // 4 or 1], steps[-1]]
    ]
    return [*kinds.values(), *spread]


def positions(ruleset):
    return [steps[0].before for steps in games(ruleset)] + [s.after for s in some_steps(ruleset)]


def outputs(game):
    views = [game.view(seat) for seat in (None, *range(game.seats))]
    private = [game.private_effects(seat) for seat in range(game.seats)]
    progress = [game.progress(seat) for seat in range(game.seats)]
    previews = [game.preview(seat, game.legal_actions(seat)[0]) for seat in game.to_act]
    private += [progress, previews]
    return [views, private, game.options, game.result, game.last_event, game.snapshot()]


def everything(game):
    actions = [list(game.legal_actions(seat)) for seat in range(game.seats)]
    return [outputs(game), actions, game.to_act, game.turn_id, game.scores]


def known_to(game, seat):
    own = [game.view(seat), list(game.legal_actions(seat)), game.private_effects(seat)]
    own += [
        game.progress(seat),
        [game.preview(seat, action) for action in own[1][:: len(own[1]) // 8 or 1]],
    ]
    return [own, game.view(), game.last_event, game.to_act, game.turn_id, game.scores, game.result]


def unlisted(ruleset, game, seat, count):
    """Some actions that were played at other moments and are not legal at this one."""
    played, legal = played_actions(ruleset), set(game.legal_actions(seat))
    tried = Random(game.turn_id).sample(played, min(count, len(played)))
    return [action for action in tried if action not in legal]


@cache
def played_actions(ruleset):
    return list(dict.fromkeys(step.action for step in all_steps(ruleset)))


def refusal(game, seat, action):
    with pytest.raises(IllegalAction) as error:
        game.apply(seat, action)
    return error.value


def previewed(game, seat, action):
    try:
        return game.preview(seat, action)
    except IllegalAction as error:
        return vars(error)


def wreck(data):
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            wreck(item)
        data.clear()


@every_ruleset
def test_only_the_seats_to_act_have_actions(ruleset):
    for game, _, action, _ in some_steps(ruleset):
        assert game.to_act == tuple(sorted(set(game.to_act)))
        for seat in set(range(game.seats)) - set(game.to_act):
            assert not game.legal_actions(seat)
            error = refusal(game, seat, action)
            assert (error.code, error.params) == ("not_your_turn", {"to_act": list(game.to_act)})


@every_ruleset
def test_listed_actions_are_distinct_and_accepted_in_both_forms(ruleset):
    read = ruleset.read_action
    for game, seat, played, after in some_steps(ruleset):
        actions = game.legal_actions(seat)
        assert len(set(actions)) == len(actions)
        assert json.loads(to_json_text(actions)) == to_json(actions)
        for action in actions:
            assert read(json.loads(json.dumps(to_json(action)))) == action
            assert game.apply(seat, action).last_event["seat"] == seat
        assert game.apply(seat, to_json(played)).snapshot() == after.snapshot()


@every_ruleset
def test_unlisted_actions_are_refused_with_a_code_its_params_and_a_sentence(ruleset):
    names, checked = ruleset.refusal_params(), set()
    assert list(names) == list(ruleset.refusals()) and all(ruleset.refusals().values())
    for game, seat, _, _ in some_steps(ruleset):
        for action in unlisted(ruleset, game, seat, 60):
            error = refusal(game, seat, action)
            assert error.detail.endswith((".", "?"))
            assert not re.search(r"(seat|slot) \d", error.detail), "Players do not count from 0."
            if (text := json.dumps([error.code, error.params])) not in checked:
                checked.add(text)
                assert json.loads(text)[1] == error.params
                name = names[error.code].removeprefix(ruleset.schema_prefix)
                validator(ruleset, name).validate(error.params)


@every_ruleset
def test_a_seat_cannot_tell_a_determinized_game_from_the_real_one(ruleset):
    """The check of secrecy: a hidden card that showed anywhere would differ in the twin."""
    for number, game in enumerate(positions(ruleset)):
        for seat in {number % game.seats, *game.to_act[:1]}:
            twin = game.determinize(seat, number)
            assert known_to(twin, seat) == known_to(game, seat)
            for action in unlisted(ruleset, game, seat, 10):
                assert vars(refusal(twin, seat, action)) == vars(refusal(game, seat, action))
                assert previewed(twin, seat, action) == previewed(game, seat, action)


@every_ruleset
def test_an_action_that_showed_nothing_hidden_ends_the_same_in_a_determinized_game(ruleset):
    """So it is safe to take back."""
    for number, (game, actor, action, after) in enumerate(some_steps(ruleset)):
        for seat in {actor, number % game.seats}:
            twin = game.determinize(seat, number)
            if not after.showed_hidden(seat) and action in twin.legal_actions(actor):
                assert known_to(twin.apply(actor, action), seat) == known_to(after, seat)
    assert not games(ruleset)[0][0].before.showed_hidden(0)


@every_ruleset
def test_a_determinized_game_depends_on_nothing_hidden_and_can_be_played(ruleset):
    for number, game in enumerate(positions(ruleset)):
        seat = number % game.seats
        twin = game.determinize(seat, "one")
        assert twin.determinize(seat, "two") == game.determinize(seat, "two")
        assert load_game(twin.snapshot()) == twin
        assert "every-" not in json.dumps(twin.snapshot()), "The seed tells every later shuffle."
    steps = games(ruleset)[0]
    assert random_game(steps[len(steps) // 2].before.determinize(0, "on"), "on")[-1].after.result


@every_ruleset
def test_hidden_cards_are_dealt_anew_in_a_determinized_game(ruleset):
    setup = ruleset.schemas()[f"{ruleset.schema_prefix}Setup"]["properties"]
    if ruleset.reveals_cards(dict.fromkeys(setup, True)):
        start = games(ruleset)[0][0].before
        ends = [random_game(start.determinize(0, seed), "same")[-1].after for seed in "ab"]
        assert ends[0].view() != ends[1].view()


@every_ruleset
def test_standings_rank_every_seat_and_end_as_the_result(ruleset):
    for game in positions(ruleset):
        standings = game.standings()
        ranks, totals = standings.pop("ranks"), [score["total"] for score in standings["scores"]]
        assert ranks == [1 + sum(other < rank for other in ranks) for rank in ranks]
        assert standings["winners"] == [seat for seat in range(game.seats) if ranks[seat] == 1]
        by_rank = [total for _, total in sorted(zip(ranks, totals, strict=True))]
        assert by_rank == sorted(totals, reverse=True)
        assert game.result in (None, standings)


@every_ruleset
def test_progress_ends_as_the_result(ruleset):
    for steps in games(ruleset):
        game = steps[-1].after
        assert [game.progress(seat)["score"] for seat in range(game.seats)] == game.result["scores"]


@every_ruleset
def test_a_preview_takes_and_refuses_what_apply_does(ruleset):
    for game, seat, action, _ in some_steps(ruleset):
        assert game.preview(seat, to_json(action)) == game.preview(seat, action)
        for other in unlisted(ruleset, game, seat, 10):
            assert previewed(game, seat, other) == vars(refusal(game, seat, other))
    _, seat, action, game = games(ruleset)[0][-1]
    assert previewed(game, seat, action)["code"] == "game_over"


@every_ruleset
def test_a_game_has_a_result_exactly_at_its_end(ruleset):
    for steps in games(ruleset):
        for step in steps[:-1]:
            assert step.after.result is None
            assert "game_over" not in [e["type"] for e in step.after.last_event["effects"]]
        _, seat, action, game = steps[-1]
        winners = game.result["winners"]
        assert game.scores == tuple(score["total"] for score in game.result["scores"])
        assert {game.scores[winner] for winner in winners} == {max(game.scores)}
        assert game.last_event["effects"][-1] == {"type": "game_over", "winners": winners}
        assert not game.legal_actions(seat)
        assert refusal(game, seat, action).code == "game_over"


@every_ruleset
def test_a_seat_is_called_to_act_only_by_a_new_turn(ruleset):
    for before, _, _, after in all_steps(ruleset):
        assert after.turn_id >= before.turn_id
        assert after.turn_id > before.turn_id or set(after.to_act) <= set(before.to_act)


@every_ruleset
def test_a_seed_and_the_shown_options_repeat_a_game(ruleset):
    for number, steps in enumerate(games(ruleset)):
        start = steps[0].before
        assert start.last_event is None
        game = deal(ruleset, start.seats, f"every-{number}", start.options)
        for step in steps:
            game = game.apply(step.seat, step.action)
        assert everything(game) == everything(steps[-1].after)


@every_ruleset
def test_a_snapshot_is_the_whole_game(ruleset):
    def stored(game):
        return load_game(json.loads(json.dumps(game.snapshot(), sort_keys=True)))

    for game in positions(ruleset):
        assert everything(stored(game)) == everything(game)
        assert (stored(game), hash(stored(game))) == (game, hash(game))
        assert (game.ruleset, game.rules_version) == (ruleset.id, ruleset.rules_version)
    for before, seat, action, after in all_steps(ruleset):
        assert stored(before).apply(seat, action) == after != before


@every_ruleset
def test_outputs_are_plain_json_that_any_language_can_read(ruleset):
    def small(digits):
        assert abs(int(digits)) < 2**53
        return int(digits)

    for game in positions(ruleset):
        data = outputs(game)
        assert json.loads(json.dumps(data, allow_nan=False), parse_int=small) == data


@every_ruleset
def test_nothing_that_a_caller_holds_can_change_a_game(ruleset):
    for game, seat, action, _ in some_steps(ruleset):
        before, posted, snapshot = copy.deepcopy(outputs(game)), to_json(action), game.snapshot()
        after, opened = game.apply(seat, posted), load_game(snapshot)
        expected = copy.deepcopy(outputs(after))
        wreck([posted, snapshot, outputs(game), outputs(after), to_json(game.legal_actions(seat))])
        wreck([game.standings(), after.standings()])
        assert (outputs(game), outputs(opened), outputs(after)) == (before, before, expected)
        for viewer in (None, *range(game.seats)):
            assert after.shared_view(viewer) == after.view(viewer)
    board = copy.deepcopy(ruleset.board())
    wreck(ruleset.board())
    assert ruleset.board() == board


@every_ruleset
def test_games_and_actions_can_be_pickled_and_copied(ruleset):
    for steps in games(ruleset):
        game, seat, action, after = steps[len(steps) // 2]
        for clone in (copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))):
            assert everything(clone(game).apply(seat, clone(action))) == everything(after)
        assert "every-" not in repr(game)


@every_ruleset
def test_outputs_fit_their_schemas_with_no_undeclared_field(ruleset):
    validator(ruleset, "Board").validate(ruleset.board())
    for game in positions(ruleset):
        validator(ruleset, "Options").validate(game.options)
        validator(ruleset, "OptionsRequest").validate(game.options)
        for seat in (None, game.seats - 1):
            validator(ruleset, "View").validate(game.view(seat))
        for score in game.standings()["scores"]:
            validator(ruleset, "Score").validate(score)
        validator(ruleset, "Progress").validate(game.progress(0))
    for before, actor, action, game in some_steps(ruleset):
        validator(ruleset, "Preview").validate(before.preview(actor, action))
        validator(ruleset, "Action").validate(to_json(action))
        validator(ruleset, "PublicAction").validate(game.last_event["action"])
        for effect in game.last_event["effects"]:
            validator(ruleset, "Effect").validate(effect)
        for seat in range(game.seats):
            for effect in game.private_effects(seat):
                validator(ruleset, "PrivateEffect").validate(effect)
    assert not validator(ruleset, "View").is_valid({**game.view(), "undeclared": 1})


@every_ruleset
def test_schemas_are_valid_and_their_examples_are_actions(ruleset):
    schemas = ruleset.schemas()
    Draft202012Validator.check_schema({"$defs": schemas})
    for kind, reference in schemas[f"{ruleset.schema_prefix}Action"]["discriminator"][
        "mapping"
    ].items():
        (example, *_) = schemas[reference.rsplit("/")[-1]]["examples"]
        validator(ruleset, "Action").validate(example)
        assert ruleset.read_action(example).type == kind


@every_ruleset
@pytest.mark.parametrize("seat", [-1, 99, True, False, 0.5, "0", [0]])
def test_a_bad_seat_is_malformed(ruleset, seat):
    game, _, action, _ = games(ruleset)[1][0]
    for call in (
        game.view,
        game.legal_actions,
        game.private_effects,
        game.showed_hidden,
        game.progress,
        lambda seat: game.preview(seat, action),
        lambda seat: game.apply(seat, action),
        lambda seat: game.determinize(seat, "x"),
    ):
        with pytest.raises(InvalidInput):
            call(seat)


@every_ruleset
def test_what_is_not_one_of_its_actions_is_malformed(ruleset):
    game, seat, _, _ = games(ruleset)[0][0]
    others = [new_game(other.id) for other in RULESETS.values() if other.family != ruleset.family]
    foreign = [action for other in others for action in other.legal_actions(other.to_act[0])]
    for action in (None, 7, "pass", [], {}, {"type": None}, {"type": "no_such_type"}, *foreign):
        for call in (game.apply, game.preview):
            with pytest.raises(InvalidInput):
                call(seat, action)


@every_ruleset
def test_a_snapshot_with_a_damaged_field_is_refused(ruleset):
    steps = games(ruleset)[0]
    snapshot = steps[len(steps) // 2].after.snapshot()
    state = snapshot["state"]
    damaged = [None, [], {}, *({**state, field: [[1.5]]} for field in state)]
    for broken in damaged:
        with pytest.raises(InvalidInput):
            load_game(snapshot | {"state": broken})


@pytest.mark.parametrize(
    ("ruleset", "name"),
    [pytest.param(r, name, id=f"{id_}-{name}") for id_, r in RULESETS.items() for name in r.bots],
)
def test_every_bot_ranks_the_legal_actions_and_repeats_itself(ruleset, name):
    def bot():
        return make_bot(ruleset.id, name, 3, rules_version=ruleset.rules_version)

    for game, seat, _, _ in some_steps(ruleset):
        view, actions = game.view(seat), game.legal_actions(seat)
        ranked = bot().rank(view, actions)
        assert len(ranked) == len(actions)
        assert {action for action, _ in ranked} == set(actions)
        assert all(math.isfinite(value) for _, value in ranked)
        assert all(first[1] >= second[1] for first, second in pairwise(ranked))
        assert view == game.view(seat)
        as_sent = json.loads(json.dumps(view, sort_keys=True))
        assert bot().choose(as_sent, actions) == ranked[0][0]
        assert bot().rank(as_sent, to_json(actions)) == [(to_json(a), v) for a, v in ranked]
    for wrong in ("pass", None, {"type": "no_such_type"}, {"action": to_json(actions[0])}):
        for given in ([wrong], [*actions, wrong]):
            with pytest.raises(InvalidInput, match=f"/actions/{len(given) - 1}"):
                bot().choose(view, given)


@every_ruleset
def test_a_game_from_a_view_shows_that_view_and_can_be_played(ruleset):
    def made(view, seat, seed):
        return game_from_view(ruleset.id, view, seat, seed, rules_version=ruleset.rules_version)

    if not ruleset.has_game_from_view:
        with pytest.raises(InvalidInput, match="cannot make a game from a view"):
            made({}, 0, "")
        return
    for number, game in enumerate(game for game in positions(ruleset) if game.to_act):
        for seat in {number % game.seats, game.to_act[0]}:
            view = json.loads(json.dumps(game.view(seat), sort_keys=True))
            twin = made(view, seat, number)
            assert (twin.view(seat), twin.view()) == (view, game.view())
            assert (twin.to_act, twin.turn_id) == (game.to_act, game.turn_id)
            assert list(twin.legal_actions(seat)) == list(game.legal_actions(seat))
            assert twin.progress(seat) == game.progress(seat)
            assert load_game(twin.snapshot()) == twin == made(view, seat, number)
    steps = games(ruleset)[0]
    game, seat, _, _ = steps[len(steps) // 2]
    assert random_game(made(game.view(seat), seat, "on"), "on")[-1].after.result
    for wrong in (None, {}, {"state": game.view(seat)}, game.view(), steps[-1].after.view(seat)):
        with pytest.raises(InvalidInput):
            made(wrong, seat, "")
