"""Moves are neither lost nor doubled."""

import threading
from concurrent.futures import ThreadPoolExecutor

from harness.api import PASS, Api, new_key, ok, people, refused


def at_once(count, work):
    barrier = threading.Barrier(count)

    def run(number):
        barrier.wait()
        return work(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def test_four_seats_posting_at_once_all_succeed(api):
    match = api.create(seats=4)
    turn = 0
    while match.view()["status"] == "playing":
        for response in at_once(4, lambda seat, turn=turn: match.act(seat, decision=turn)):
            ok(response)
        turn += 1
    assert [event["version"] for event in match.events()] == list(range(1, 4 * turn + 1))


def test_eight_copies_of_one_move_apply_once(api):
    match = api.create()
    for version in range(1, 11):
        key = new_key()
        responses = at_once(8, lambda _, key=key: match.act(0, key=key))
        assert [ok(response)["version"] for response in responses] == [version] * 8
        assert sum("Idempotency-Replayed" not in r.headers for r in responses) == 1


def test_eight_copies_with_only_a_decision_apply_once(api):
    match = api.create()
    responses = at_once(8, lambda _: match.act(0, decision=0))
    assert sorted(response.status_code for response in responses) == [200] + [409] * 7
    assert match.view()["version"] == 1


def test_eight_copies_of_one_create_make_one_game(api):
    key, body = new_key(), {"ruleset": "london", "seats": people(2)}
    replies = [ok(r, 201) for r in at_once(8, lambda _: api.post("/v1/games", body, key=key))]
    assert all(reply == replies[0] for reply in replies)


def test_a_worker_never_judges_by_what_it_remembers(service):
    # A fresh connection for each move, so that they fall on both workers.
    with Api(service.url, headers={"Connection": "close"}) as api:
        match = api.create("europe", 2)
        game = match.play(moves=60)
    assert game["version"] == 60


def test_other_seats_do_not_make_a_decision_stale(api):
    match = api.create(seats=2)
    ok(match.act(1, decision=0))
    assert ok(match.act(0, decision=0))["you"]["decision"] == 1
    for decision in (0, 2):
        refused(match.act(0, decision=decision), 409, "stale_decision")


def test_conflicts_are_checked_in_order_and_before_the_rules(api):
    illegal = {"type": "draw", "from": "nowhere", "to": "A1"}
    match = api.create(seats=[{"name": "Ada"}, {"open": True}])
    refused(match.act(0, illegal, decision=5), 409, "stale_decision")
    refused(match.act(0, illegal), 409, "game_not_started")
    match.join()
    refused(match.act(0, illegal), 422, "unknown_station")
    ok(match.act(0))
    refused(match.act(0, illegal), 409, "not_your_turn")
    match.play()
    refused(match.act(0, illegal, decision=0), 409, "stale_decision")
    refused(match.act(0, illegal), 409, "game_over")


def test_a_repeat_gets_the_game_as_it_is_now_even_after_the_end(api):
    match = api.create()
    ok(match.act(0, key="first", decision=0))
    last = match.play()
    response = match.act(0, key="first", decision=0)
    assert ok(response) == last and response.headers["Idempotency-Replayed"] == "true"
    refused(match.act(0, key="first", decision=1), 422, "idempotency_key_reused")


def test_a_key_is_scoped_to_its_seat_and_game(api):
    first, second = api.create(seats=2), api.create(seats=2)
    for response in (first.act(0, key="1"), first.act(1, key="1"), second.act(0, key="1")):
        assert ok(response) and "Idempotency-Replayed" not in response.headers


def test_a_refusal_changes_nothing_and_is_not_kept(api):
    match = api.create()
    before = match.view(0)
    refused(match.act(0, {"type": "draw", "from": "A1", "to": "J10"}, key="k"), 422, "wrong_start")
    assert match.view(0) == before
    assert ok(match.act(0, key="k"))["version"] == 1


def test_only_a_seats_token_moves(api):
    match, other = api.create(seats=[{"name": "Ada"}, {"open": True}]), api.create()
    match.join()
    for token in (None, "nonsense", other.tokens[0], match.invite):
        refused(match.post("/actions", {"action": PASS}, token=token), 401, "invalid_token")
    refused(match.post("/actions", {"action": PASS}, token=match.host), 403, "forbidden")
    refused(match.get(token=other.tokens[0]), 401, "invalid_token")
    refused(match.get(headers={"Authorization": "Basic x"}), 401, "invalid_token")


def test_ids_match_in_any_case_and_with_spaces(api):
    match = api.create(seed="example")
    draw = match.view(0)["you"]["legal_actions"][0]
    sloppy = draw | {"from": f" {draw['from'].lower()} ", "to": draw["to"].lower(), "power": None}
    ok(match.act(0, sloppy))
    assert match.events()[0]["action"] == draw
