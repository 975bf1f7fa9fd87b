from concurrent.futures import ThreadPoolExecutor

from harness import API_KEY, OTHER_KEY
from harness.api import Match, new_key, ok, refused

ADA, OPEN = {"name": "Ada"}, {"open": True}


def test_the_last_guest_starts_the_game(api):
    match = api.create(seats=[OPEN, ADA, OPEN], turn_seconds=600)
    first = match.join("Bo")
    assert (first["seat"], first["game"]["status"], first["game"]["deadline"]) == (
        0,
        "waiting",
        None,
    )
    assert first["game"]["you"] == {"seat": 0, "decision": 0, "legal_actions": []}
    game = match.join("Cy")["game"]
    assert (game["status"], game["to_act"]) == ("playing", [0, 1, 2]) and game["deadline"]
    assert [seat["joined"] for seat in game["seats"]] == [True, False, True]
    assert [(e["type"], e["name"], e["effects"]) for e in match.events()] == [
        ("seat_joined", "Bo", []),
        ("seat_joined", "Cy", [{"type": "game_started"}]),
    ]
    refused(match.post("/join", {"invite": match.invite, "name": "Di"}), 409, "game_full")


def test_guests_who_race_get_a_seat_each(api):
    match = api.create(seats=[OPEN] * 3)
    body = {"invite": match.invite, "name": "Guest"}
    with ThreadPoolExecutor(6) as pool:
        replies = [r.json() for r in pool.map(lambda _: match.post("/join", body), range(6))]
    assert sorted(reply["seat"] for reply in replies if "seat" in reply) == [0, 1, 2]
    assert [reply["code"] for reply in replies if "code" in reply] == ["game_full"] * 3


def test_a_repeated_join_gets_the_same_seat_even_with_a_replaced_invite(api):
    match, key = api.create(seats=[OPEN, OPEN]), new_key()
    first = match.join(key=key)
    ok(match.post("/invite", token=match.host))
    again = match.join(key=key)
    assert (again["seat"], again["token"]) == (first["seat"], first["token"])
    assert match.view()["seats"][1]["open"]


def test_a_new_invite_stops_the_old_one(api):
    match, key = api.create(seats=[ADA, OPEN]), new_key()
    refused(match.post("/invite", token=match.tokens[0]), 403, "forbidden")
    invite = ok(match.post("/invite", token=match.host, key=key))
    assert ok(match.post("/invite", {}, token=match.host, key=key)) == invite
    refused(match.post("/join", {"invite": match.invite, "name": "Bo"}), 401, "invalid_token")
    ok(match.post("/join", invite | {"name": "Bo"}), 201)


def test_only_the_games_key_gives_a_guest_an_external_id(api):
    match = api.create(seats=[OPEN], api_key=API_KEY)
    guest = {"invite": match.invite, "name": "Bo", "external_id": "user-2"}
    for api_key in (None, OTHER_KEY):
        refused(match.post("/join", guest, api_key=api_key), 403, "forbidden")
    ok(match.post("/join", guest, api_key=API_KEY), 201)
    assert ok(match.get(token=match.host))["seats"][0]["external_id"] == "user-2"
    assert "user-2" not in match.get("/events").text


def test_a_seat_that_leaves_before_the_start_opens_again(api):
    match = api.create(seats=[ADA, OPEN])
    seat = ok(match.post("/seats/0/leave", token=match.tokens[0]))["seats"][0]
    assert (seat["open"], seat["name"]) == (True, None)
    refused(match.get(token=match.tokens[0]), 401, "invalid_token")
    assert match.join()["seat"] == 0


def test_a_bot_takes_over_a_seat_that_leaves_in_play(api):
    match = api.create("europe", 2)
    token = match.tokens[1]
    left = ok(match.post("/seats/1/leave", token=token, key="bye"))
    again = ok(match.post("/seats/1/leave", token=token, key="bye"))
    assert left["seats"][1]["bot"] == "greedy"
    assert left["you"] is again["you"] is None and "hand" not in again["state"]
    assert match.play()["status"] == "finished"
    refused(match.post("/seats/0/leave", token=match.tokens[0]), 409, "game_over")


def test_in_play_a_guests_seat_answers_to_itself_and_the_api_key_alone(api):
    match = api.create(seats=[ADA, OPEN, OPEN], api_key=API_KEY)
    match.join()
    match.tokens[1] = ok(match.post("/seats/1/token", token=match.host))["token"]
    refused(match.post("/seats/2/token", token=match.host), 403, "forbidden")  # it is open
    match.join()
    for route in ("token", "leave"):
        for credentials in (
            {"token": match.host},
            {"token": match.tokens[0]},
            {"api_key": OTHER_KEY},
        ):
            refused(match.post(f"/seats/1/{route}", **credentials), 403, "forbidden")
        refused(match.post(f"/seats/3/{route}", token=match.host), 404, "not_found")
    ok(match.post("/seats/0/token", token=match.host))
    ok(match.post("/seats/1/token", token=match.tokens[1]))
    ok(match.post("/seats/1/token", api_key=API_KEY))


def test_a_token_change_can_be_repeated_but_gives_nothing_later(api):
    match, key = api.create("europe", 2), new_key()
    first, keep = match.tokens[0], match.view(0)["you"]["legal_actions"][0]
    ok(match.act(0, keep, key="keep"))
    second = ok(match.post("/seats/0/token", token=first, key=key))["token"]
    third = ok(match.post("/seats/0/token", token=second))["token"]

    assert ok(match.post("/seats/0/token", token=first, key=key))["token"] == second
    refused(match.post("/seats/0/token", token=first, key=new_key()), 401, "invalid_token")
    replayed = ok(match.act(0, keep, key="keep"))
    assert replayed["you"] is None and "hand" not in replayed["state"]
    assert ok(match.get(token=third))["seats"][0]["tokens_replaced"] == 2
    assert [event["type"] for event in match.events(after=1)] == ["token_replaced"] * 2


def test_a_rematch_waits_for_every_human_seat(api):
    pencils = {"pencils": ["green", "blue", "pink", "purple"]}
    seats = [ADA, OPEN, {"bot": "random"}]
    match = api.create(seats=seats, seed="old", setup=pencils, options={"objectives": True})
    match.join()
    refused(match.post("/rematch", token=match.host), 409, "game_not_finished")
    last = match.play()
    refused(match.post("/rematch"), 401, "invalid_token")

    offered = ok(match.post("/rematch", token=match.host))["game"]
    assert (offered["status"], offered["version"]) == ("waiting", 0)
    assert [seat["ready"] for seat in offered["seats"]] == [True, False, True]
    assert offered["options"] == last["options"] and not offered["deal"]["fixed"]
    assert ok(match.post("/rematch", token=match.tokens[0]))["game"]["version"] == 0
    (event,) = match.events(after=last["version"])
    assert event["rematch_id"] == match.view()["rematch_id"] == offered["id"]

    started = ok(match.post("/rematch", token=match.tokens[1], key="again"))["game"]
    assert (started["id"], started["status"]) == (offered["id"], "playing")
    repeat = match.post("/rematch", token=match.tokens[1], key="again")
    assert repeat.headers["Idempotency-Replayed"] == "true"
    rematch = Match(api, match.created | {"game": started})
    rematch.tokens = match.tokens
    rematch.play()
    assert ok(rematch.get("/record"))["setup"] is None


def test_seats_that_ask_at_once_get_one_rematch(api):
    match = api.create(seats=4)
    match.play()
    with ThreadPoolExecutor(4) as pool:
        replies = list(
            pool.map(lambda token: ok(match.post("/rematch", token=token)), match.tokens)
        )
    (rematch_id,) = {reply["game"]["id"] for reply in replies}
    assert ok(api.get(f"/v1/games/{rematch_id}"))["status"] == "playing"
