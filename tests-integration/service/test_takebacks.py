"""Taking moves back: alone, against bots, and with other people at the table."""

import time
from datetime import datetime
from itertools import islice

import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, new_key, ok, people, refused
from harness.receiver import Receiver

ADA, BOT = {"name": "Ada"}, {"bot": "greedy"}
DRAW, TAKE = {"type": "draw_card"}, {"type": "take_card", "slot": 0}
# Both hands can pay for a gray route of two, and no face-up card is a locomotive.
HANDS = {"train_cards": ["red"] * 5 + ["blue"] * 5 + ["green"] * 10}


def claim(route, color):
    return {"type": "claim_route", "route": route, "cards": {color: 2}}


def take_back(match, seat=0, **more):
    return match.post(f"/seats/{seat}/take_back", **{"token": match.tokens[seat]} | more)


def why_not(match, seat=0):
    return refused(take_back(match, seat), 409, "cannot_take_back")["params"]["reason"]


def first_action(match, seat):
    return ok(match.act(seat, match.view(seat)["you"]["legal_actions"][0]))


def europe(api, seats=2, **fields):
    """After the opening."""
    match = api.create("europe", seats, takebacks=True, seed="back", setup=HANDS, **fields)
    for seat, token in enumerate(match.tokens):
        if token:
            first_action(match, seat)
    match.until(lambda game: game["state"]["turn"] == 1)
    return match


def seconds_to_deadline(game):
    deadline, now = (datetime.fromisoformat(game[field]) for field in ("deadline", "updated_at"))
    return (deadline - now).total_seconds()


def test_it_is_an_event_that_can_be_repeated_and_leaves_the_past_alone(api):
    match = api.create(takebacks=True)
    assert why_not(match) == "no_move"
    past = [match.view(0), first_action(match, 0), first_action(match, 0)]
    for count in (1, 2):
        game = ok(take_back(match))
        assert game["state"] == past[2 - count]["state"]
        assert game["you"]["legal_actions"] == past[2 - count]["you"]["legal_actions"]
        assert game["version"] == game["you"]["decision"] == 2 + count
        assert game["seats"][0]["takebacks"] == count
    assert why_not(match) == "no_move"
    refused(match.act(0, decision=0), 409, "stale_decision")
    assert [match.view(0, version=n)["state"] for n in range(3)] == [g["state"] for g in past]
    assert match.view(version=3)["seats"][0]["takebacks"] == 1
    last = match.events()[-1]
    assert last == {"version": 4, "at": last["at"], "type": "taken_back", "seat": 0} | {
        "undone": [1],
        "effects": [],
    }


def test_a_repeated_request_takes_back_one_move(api):
    match, key = api.create(takebacks=True), new_key()
    match.play(moves=2)
    first, again = take_back(match, key=key), take_back(match, key=key)
    assert again.headers["Idempotency-Replayed"] == "true" and ok(again) == ok(first)


def test_the_record_holds_only_the_moves_that_stand(api):
    match = api.create(seats=[ADA, BOT], takebacks=True)
    for seed in range(3):
        match.play(moves=3, seed=seed)
        ok(take_back(match))
    end = match.play()
    assert why_not(match) == "game_over"
    events = match.events()
    undone = {version for event in events for version in event.get("undone", ())}
    standing = [e for e in events if e["type"] == "action" and e["version"] not in undone]
    record = ok(match.get("/record"))
    assert [move["action"] for move in record["actions"]] == [e["action"] for e in standing]
    assert ok(api.post("/v1/replays", record))["result"] == end["result"]
    review = match.get("/hint", token=match.tokens[0], params={"version": min(undone) - 1})
    assert ok(review)["actions"]
    rematch = ok(match.post("/rematch", token=match.tokens[0]))["game"]
    assert (rematch["takebacks"], rematch["seats"][0]["takebacks"]) == (True, 0)


def test_against_bots_it_undoes_their_moves_and_what_was_hidden_does_not_matter(api):
    match = europe(api, [ADA, BOT, BOT])
    before = ok(match.act(0, DRAW))
    ok(match.act(0, DRAW))
    replied = match.until(lambda game: game["state"]["turn"] == 4)
    game = ok(take_back(match))
    assert game["state"] == before["state"]
    assert match.events()[-1]["undone"] == [*range(before["version"] + 1, replied["version"] + 1)]
    hinted = ok(match.get("/hint", token=match.tokens[0]))["actions"]
    assert len(hinted) == len(before["you"]["legal_actions"])
    ok(match.act(0, DRAW))
    match.until(lambda game: game["state"]["turn"] == 4)


def test_a_bot_that_is_thinking_does_not_move_in_a_game_that_was_taken_back(api):
    match = api.create("europe", [ADA, {"bot": "expert"}], takebacks=True, setup=HANDS)
    first_action(match, 0)
    match.until(lambda game: game["state"]["turn"] == 1)
    before = match.view(0)
    for _ in range(5):
        ok(match.act(0, claim("danzig-warszawa", "red")))
        game = ok(take_back(match))
        assert game["state"] == before["state"]
    assert match.view(after=game["version"], wait=1)["version"] == game["version"]


def test_with_people_a_move_goes_back_until_someone_acts_on_it(api):
    match = europe(api)
    before = match.view(0)
    ok(match.act(0, claim("danzig-warszawa", "red")))
    decision = match.view(1)["you"]["decision"]
    assert ok(take_back(match))["state"] == before["state"]
    ok(match.act(0, claim("kyiv-wilno", "red")))
    refused(match.act(1, DRAW, decision=decision), 409, "stale_decision")
    ok(match.act(1, claim("danzig-warszawa", "blue")))
    assert why_not(match) == "answered"
    ok(take_back(match, 1))
    assert ok(take_back(match))["state"] == before["state"]


@pytest.mark.parametrize(
    "action", [DRAW, TAKE, {"type": "draw_tickets"}, claim("constantinople-smyrna", "red")]
)
def test_with_people_a_move_that_showed_a_card_or_a_ticket_stands(api, action):
    match = europe(api)
    ok(match.act(0, action))
    assert why_not(match) == "shown"


def test_in_europes_opening_a_rivals_choice_stands(api):
    match = api.create("europe", 2, takebacks=True)
    offered = match.view(1)["state"]["offered_tickets"]
    first_action(match, 1)
    kept = first_action(match, 0)["state"]["tickets"]
    game = ok(take_back(match, 1))
    assert (game["to_act"], game["state"]["offered_tickets"]) == ([1], offered)
    assert match.view(0)["state"]["tickets"] == kept
    assert ok(take_back(match, 0))["state"] == match.view(0, version=0)["state"]


def test_in_london_a_rivals_answer_stands_until_the_next_card_is_turned(api):
    match = api.create(seats=3, takebacks=True)
    blank = match.view()["state"]["sheets"]
    first_action(match, 0)
    answered = first_action(match, 1)["state"]["sheets"]
    game = ok(take_back(match))
    assert game["to_act"] == [0, 2]
    assert game["state"]["sheets"] == [blank[0], answered[1], blank[2]] != answered
    ok(match.act(2, decision=0))  # It was chosen for the same card.
    assert ok(take_back(match, 1))["state"]["sheets"][:2] == blank[:2]
    ok(match.act(0))
    ok(match.act(1))
    assert [why_not(match, seat) for seat in range(3)] == ["shown"] * 3
    ok(match.act(0))
    assert why_not(match, 1) == "answered"


def test_a_turn_goes_on_with_the_time_that_it_had(api):
    match = europe(api, turn_seconds=600)
    started = match.view()
    time.sleep(0.2)
    moved = ok(match.act(0, claim("danzig-warszawa", "red")))
    time.sleep(0.2)
    game = ok(take_back(match))
    assert seconds_to_deadline(game) == seconds_to_deadline(
        moved | {"deadline": started["deadline"]}
    )
    assert seconds_to_deadline(ok(match.act(0, claim("danzig-warszawa", "red")))) == 600


def test_a_bank_gives_up_the_increment_of_the_turn(api):
    match = api.create(takebacks=True, clock={"initial_seconds": 600, "increment_seconds": 30})
    deadline = match.created["game"]["deadline"]
    for _ in range(3):
        assert ok(match.act(0))["deadline"] > deadline
        assert ok(take_back(match))["deadline"] == deadline


def test_what_the_stand_in_or_the_creator_played_stands(api):
    match = api.create(takebacks=True, turn_seconds=600, api_key=API_KEY)
    ok(match.post("/seats/0/timeout", api_key=API_KEY))
    assert why_not(match) == "out_of_time"
    given = [{"seat": 0, "action": {"type": "pass"}}]
    assert why_not(api.create(takebacks=True, seed="given", actions=given)) == "no_move"


def test_who_may_take_back(api):
    off = api.create()
    ok(off.act(0))
    assert (off.view()["takebacks"], why_not(off)) == (False, "off")
    match = api.create(seats=[*people(3), BOT], takebacks=True)
    ok(match.act(0))
    ok(match.act(1))
    refused(take_back(match, token=match.tokens[1]), 403, "forbidden")
    refused(take_back(match, 3, token=match.host), 403, "forbidden")
    refused(take_back(match, token=None), 401, "invalid_token")
    ok(take_back(match, token=match.host))
    ok(match.post("/seats/1/resign", token=match.tokens[1]))
    assert why_not(match, 1) == "forfeited"


@pytest.mark.parametrize(("takebacks", "status"), [(None, 403), (True, 200)])
def test_in_a_managed_game_only_if_the_app_turned_it_on(api, takebacks, status):
    match = api.create(api_key=API_KEY, managed=None, takebacks=takebacks)
    ok(match.act(0))
    assert take_back(match).status_code == status


def test_a_stream_tells_of_it_and_of_no_secret(api):
    match = europe(api)
    version = ok(match.act(0, claim("danzig-warszawa", "red")))["version"]
    with match.stream(after=version) as events:
        ok(take_back(match))
        ok(match.act(0, DRAW))
        told, drawn = islice(events, 2)
    assert set(told) == {"version", "at", "type", "seat", "undone", "effects"}
    assert (told["undone"], drawn["action"]) == ([version], DRAW)
    own = ok(match.get("/events", token=match.tokens[0], params={"after": version}))["events"]
    assert [len(event["private_effects"]) for event in own] == [0, 1]


def test_a_push_tells_only_of_moves_that_stand(tmp_path):
    with (
        Receiver() as receiver,
        Service(tmp_path, receiver.settings, workers=1) as service,
        Api(service.url) as api,
    ):
        match = europe(api, api_key=API_KEY)
        ok(match.act(0, claim("danzig-warszawa", "red")))
        back = ok(take_back(match))["version"]
        last = ok(match.act(0, claim("kyiv-wilno", "red")))["version"]

        def told():
            sent = {
                m["data"]["version"]: m["data"] for m in receiver.about(match.id, "seat.to_act")
            }
            return back in sent and last in sent and sent

        sent = wait_until(told, 60, "the webhooks")
    assert (sent[back]["seat"], sent[last]["seat"]) == (0, 1)
    assert [move["action"]["route"] for move in sent[last]["actions"]] == ["kyiv-wilno"]
