"""What a backend hears of its seats, and how it erases a user."""

from hashlib import sha256

import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, new_key, ok, refused
from harness.receiver import Receiver

OPEN = {"open": True}


@pytest.fixture(scope="module")
def hooked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("erasure")
    with Receiver() as receiver, Service(folder, receiver.settings, workers=1) as service:
        with Api(service.url) as api:
            yield service, api, receiver


def user(**more):
    return {"name": f"Name {new_key()}", "external_id": f"id {new_key()}"} | more


def join(match, guest):
    joined = ok(match.post("/join", guest | {"invite": match.invite}, api_key=API_KEY), 201)
    match.tokens[joined["seat"]] = joined["token"]


def all_stored(service):
    redis = service.redis()
    readers = {
        b"hash": redis.hgetall,
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"zset": lambda key: redis.zrange(key, 0, -1),
        b"set": redis.smembers,
    }
    return repr([(key, readers.get(redis.type(key), redis.get)(key)) for key in redis.scan_iter()])


def all_served(match):
    versions = [f"?version={v}" for v in range(match.view()["version"] + 1)]
    paths = ("", "/events", "/record", "/board.svg", "/board.svg?seat=1", *versions)
    pages = [match.get(path, api_key=API_KEY) for path in paths]
    return "".join(page.text for page in [*pages, match.api.get("/v1/games", api_key=API_KEY)])


def games_of(api, someone, **more):
    params = {"external_id": someone["external_id"], **more}
    return [
        game["id"] for game in ok(api.get("/v1/games", api_key=API_KEY, params=params))["games"]
    ]


def test_webhooks_tell_of_seats_endings_and_rematches(hooked):
    _, api, receiver = hooked
    ada, bo, cy = user(ready=False), user(ready=False), user()
    match = api.create(seats=[ada, bo, OPEN], metadata={"league": "7"}, api_key=API_KEY)
    ok(match.post("/seats/0/ready", token=match.tokens[0]))
    ok(match.post("/seats/1/leave", token=match.tokens[1]))
    join(match, cy)
    ok(match.post("/seats/2/bot", {"bot": "random"}, token=match.host))
    ok(match.post("/seats/0/resign", token=match.tokens[0]))
    end = ok(match.post("/seats/1/resign", token=match.tokens[1]))
    rematch = ok(match.post("/rematch", token=match.tokens[1]))["game"]["id"]

    def heard(kind, count, game_id=match.id):
        wait_until(lambda: len(receiver.about(game_id, kind)) == count, what=kind)
        return [message["data"] for message in receiver.about(game_id, kind)]

    def who(kind, *users):
        found = sorted(heard(kind, len(users)), key=lambda data: (data["version"], data["seat"]))
        assert [data["external_id"] for data in found] == [u["external_id"] for u in users]
        return found

    who("seat.invited", ada, bo)
    who("seat.joined", ada, cy)
    who("seat.left", bo)
    assert who("seat.forfeited", ada, cy)[0]["reason"] == "resigned"
    assert who("rematch.offered", cy)[0]["rematch_id"] == rematch
    (finished,) = heard("game.finished", 1)
    assert (finished["outcome"], finished["metadata"]) == (end["outcome"], {"league": "7"})
    (invited,) = heard("seat.invited", 1, rematch)
    assert (invited["seat"], invited["rematch_of"]) == (0, match.id)


def test_a_forgotten_seat_is_in_nothing_stored_served_or_queued(hooked):
    service, api, receiver = hooked
    ada, bo, later_name = user(), user(), f"Name {new_key()}"
    receiver.status = 503
    match = api.create(seats=[ada, OPEN], api_key=API_KEY)
    join(match, bo)
    ok(match.post("/seats/1/rename", {"name": later_name}, token=match.tokens[1]))
    match.play(moves=3)
    traces = [*bo.values(), later_name, sha256(bo["external_id"].encode()).hexdigest()[:32]]
    assert all(trace in all_stored(service) for trace in traces) and later_name in all_served(match)

    refused(match.post("/seats/1/forget", token=match.host), 403, "forbidden")
    game = ok(match.post("/seats/1/forget", token=match.tokens[1]))
    seat = game["seats"][1]
    assert (seat["name"], seat["forgotten"], seat["open"]) == (None, True, False)
    assert game["outcome"] == {"reason": "forfeit", "ranks": [1, 2]}
    refused(match.get(token=match.tokens[1]), 401, "invalid_token")
    assert ok(match.post("/seats/1/forget", api_key=API_KEY))["version"] == game["version"]
    assert match.events()[0]["name"] == ok(match.get("/record"))["seats"][1]["name"]

    everything = all_stored(service) + all_served(match)
    receiver.status = 204
    wait_until(lambda: receiver.about(match.id, "game.started"), 60)
    everything += repr(receiver.about(match.id))
    assert ada["name"] in everything and not [trace for trace in traces if trace in everything]


def test_a_user_is_erased_from_a_declined_game_and_the_later_occupant_is_not(hooked):
    service, api, _ = hooked
    bo, cy = user(ready=False), user()
    match = api.create(seats=[OPEN, bo], api_key=API_KEY)
    ok(match.post("/seats/1/leave", token=match.tokens[1]))
    join(match, user())
    join(match, cy)
    assert (games_of(api, bo), games_of(api, bo, include_left="true")) == ([], [match.id])

    erase = {"external_id": bo["external_id"]}
    refused(match.post("/forget", erase, token=match.host), 401, "invalid_api_key")
    game = ok(match.post("/forget", erase, api_key=API_KEY))
    assert (game["status"], game["seats"][1]["name"]) == ("playing", cy["name"])
    assert match.events()[-1]["former"] and ok(match.act(1))
    everything = all_stored(service) + all_served(match)
    assert bo["name"] not in everything and bo["external_id"] not in everything
    assert games_of(api, bo, include_left="true") == []


def test_a_seat_is_forgotten_in_the_lobby_and_after_it_was_left(hooked):
    _, api, _ = hooked
    ada, bo = user(), user()
    match = api.create(seats=[ada, bo, OPEN], api_key=API_KEY)
    assert ok(match.post("/seats/0/forget", token=match.tokens[0]))["seats"][0]["open"]
    for _ in range(2):
        join(match, user())
    ok(match.post("/seats/1/leave", token=match.tokens[1]))
    ok(match.post("/abort", token=match.host))
    ok(match.post("/seats/1/forget", token=match.host))
    served = all_served(match)
    assert not [trace for trace in (*ada.values(), *bo.values()) if trace in served]


def test_the_host_of_a_game_with_no_key_can_erase_a_guest_who_has_left(hooked):
    _, api, _ = hooked
    match, name = api.create(seats=[user(), OPEN]), f"Name {new_key()}"
    match.join(name)
    ok(match.post("/seats/1/leave", token=match.tokens[1]))
    assert ok(match.post("/seats/1/forget", token=match.host))["seats"][1]["forgotten"]
    assert name not in all_served(match)


def test_erasure_opens_the_seat_in_a_waiting_rematch_whether_or_not_it_had_accepted(hooked):
    service, api, _ = hooked
    ada, bo, cy = user(), user(), user()
    match = api.create(seats=[ada, bo, cy], api_key=API_KEY)
    ok(match.post("/abort", token=match.host))
    rematch = "/v1/games/" + ok(match.post("/rematch", token=match.tokens[0]))["game"]["id"]
    for seat in (0, 1):
        ok(match.post(f"/seats/{seat}/forget", token=match.tokens[seat]))
    seats = ok(api.get(rematch, token=match.tokens[2]))["seats"]
    assert [seat["name"] for seat in seats] == [None, None, cy["name"]] and seats[1]["open"]
    refused(api.get(rematch, token=match.tokens[1]), 401, "invalid_token")
    assert not [trace for trace in (*ada.values(), *bo.values()) if trace in all_stored(service)]


def test_no_worker_serves_a_forgotten_name_from_its_caches(api):
    bo = user()
    match = api.create("europe", [user(), bo], api_key=API_KEY)
    match.play(moves=20)

    def served_by_every_worker():
        pages = []
        for _ in range(6):  # Each new connection may reach another worker.
            with Api(api.http.base_url) as match.api:
                paths = ("", "?version=9", "?version=17", "/events", "/board.svg")
                pages += [match.get(path, api_key=API_KEY).text for path in paths]
        match.api = api
        return "".join(pages)

    assert bo["name"] in served_by_every_worker()
    ok(match.post("/seats/1/forget", api_key=API_KEY))
    served = served_by_every_worker()
    assert bo["name"] not in served and bo["external_id"] not in served
