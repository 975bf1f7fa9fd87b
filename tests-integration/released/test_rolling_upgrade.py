"""This release and 0.1.0, from git history, side by side on one Redis."""

import copy
import json
import subprocess

import pytest

from harness import API_KEY, Service, release
from harness.api import Api, new_key, ok, people, refused
from harness.redis_servers import RedisServer
from harness.service import environment

ADA, OPEN = {"name": "Ada"}, {"open": True}


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgrade")
    with RedisServer(folder / "redis") as redis:
        env = {"SIGNALBOX_REDIS_URL": redis.url}
        with (
            release.service(folder / "old", env | {"SIGNALBOX_GAME_TTL_DAYS": 1}, workers=1) as old,
            Service(folder / "new", env, workers=1) as new,
            Api(old.url) as old_api,
            Api(new.url) as new_api,
        ):
            yield old_api, new_api, redis.client
            assert "Rebuilt" not in old.log() + new.log()


def through(api, match):
    twin = copy.copy(match)
    twin.api = api
    return twin


def stored(redis, match):
    prefix = f"signalbox:{{{match.id[:2]}}}"
    return redis.hgetall(f"{prefix}:game:{match.id}"), redis.lrange(
        f"{prefix}:log:{match.id}", 0, -1
    )


@pytest.mark.parametrize("creator", [0, 1], ids=["old", "new"])
@pytest.mark.parametrize(("ruleset", "options"), [("london", {}), ("europe", {"trains": 10})])
def test_a_game_that_uses_nothing_new_is_played_on_either(both, creator, ruleset, options):
    match = both[creator].create(
        ruleset, [ADA, OPEN, OPEN], options=options, turn_seconds=600, api_key=API_KEY
    )
    old, new = sides = through(both[0], match), through(both[1], match)
    old.join()
    new.join()
    new.tokens[1] = ok(new.post("/seats/1/token", token=new.tokens[1]))["token"]
    ok(new.post("/seats/0/timeout", api_key=API_KEY))
    for side in sides * 2:
        game = side.play(moves=4)
        assert old.view()["deadline"] == new.view()["deadline"] == game["deadline"]
    ok(old.post("/seats/2/leave", token=old.tokens[2]))
    end = sides[creator].play()
    game = new.view()
    assert old.view()["result"] == game["result"] == end["result"]
    assert game["outcome"]["reason"] == "completed" and old.events() == new.events()
    assert (game["seats"][0]["timeouts"], game["seats"][2]["left"]) == (1, True)

    rematch = ok(new.post("/rematch", token=new.tokens[0]))["game"]["id"]
    assert ok(old.post("/rematch", token=old.tokens[1]))["game"]["status"] == "playing"
    assert ok(new.api.get(f"/v1/games/{rematch}"))["rematch_of"] == match.id


@pytest.mark.parametrize(
    ("fields", "path", "body"),
    [
        ({"clock": {"initial_seconds": 600}}, None, None),
        ({"turn_seconds": 600, "forfeit_after_timeouts": 1}, None, None),
        ({"metadata": {"a": "b"}}, None, None),
        ({"spectators": False}, None, None),
        ({"rematch": False}, None, None),
        ({}, "/abort", None),
        ({}, "/seats/0/resign", None),
        ({}, "/seats/0/forget", None),
        ({}, "/seats/0/rename", {"name": "Bo"}),
        ({}, "/seats/0/token", {"keep_others": True}),
        ({"seats": [ADA, ADA, OPEN, OPEN]}, "/seats/2/bot", {"bot": "random"}),
        ({"turn_seconds": 600}, "/pause", None),
        ({"turn_seconds": 600}, "/seats/0/time", {"add_seconds": 1}),
    ],
)
def test_the_old_release_refuses_anything_new_and_harms_nothing(both, fields, path, body):
    old_api, new_api, redis = both
    # With a path, the old release makes the game, and so has it in its cache.
    match = (old_api if path else new_api).create(**{"seats": people(2)} | fields)
    old, new = through(old_api, match), through(new_api, match)
    if path:
        ok(new.post(path, body, token=match.host, key=new_key()))
    before = stored(redis, match)
    for response in (old.act(1), old.get(), old.get("/events"), old.delete(token=match.host)):
        refused(response, 503, "unsupported_format")
    assert stored(redis, match) == before and new.view(1)


def test_games_of_the_old_release_are_in_the_new_lists(both):
    old_api, new_api, _ = both
    bo = {"name": "Bo", "external_id": new_key()}
    since = new_api.create(api_key=API_KEY).view()["updated_at"]
    declined, deleted = (old_api.create("europe", [bo, OPEN], api_key=API_KEY) for _ in range(2))
    ok(declined.post("/seats/0/leave", api_key=API_KEY))

    def listed(**params):
        games = ok(new_api.get("/v1/games", api_key=API_KEY, params=params))["games"]
        return [game["id"] for game in games]

    assert listed(updated_after=since, status="waiting") == [deleted.id, declined.id]
    deleted.delete(api_key=API_KEY)
    assert listed(external_id=bo["external_id"], include_left="true") == [declined.id]
    assert listed(ruleset="europe", limit=1) == [declined.id]


def test_a_game_that_changed_after_it_was_indexed_is_not_left_out_of_the_changes(both):
    old_api, new_api, _ = both
    first, second = (new_api.create(api_key=API_KEY) for _ in range(2))
    ok(through(old_api, first).act(0))
    latest = second.view()["updated_at"]

    def changes(after):
        page = ok(new_api.get("/v1/games", api_key=API_KEY, params={"updated_after": after}))
        return [(game["id"], game["version"], game["updated_at"]) for game in page["games"]]

    assert changes("2020-01-01T00:00:00Z")[-2:] == [
        (first.id, 1, first.created["game"]["updated_at"]),
        (second.id, 0, latest),
    ]
    assert (first.id, 1, first.view()["updated_at"]) in changes(latest)


def test_a_deal_that_the_old_release_let_its_creator_steer_is_fixed(both):
    old_api, new_api, _ = both
    given = [{"seat": 0, "action": {"type": "pass"}}]
    steered, fair = (old_api.create(seats=[ADA, OPEN], actions=moves) for moves in (given, []))
    for match, fixed in ((steered, True), (fair, False)):
        match.join()
        ok(match.act(1))
        new = through(new_api, match)
        assert new.view()["deal"]["fixed"] is new.view(version=0)["deal"]["fixed"] is fixed
        ok(match.act(0))
        assert new.view()["deal"]["fixed"] is fixed


def test_a_game_of_the_old_release_does_not_expire_before_its_deadline(both):
    old_api, new_api, redis = both
    match = old_api.create(turn_seconds=3 * 86400)
    assert match.view()["expires_at"] < match.view()["deadline"]
    game = through(new_api, match).view()
    assert game["expires_at"] > game["deadline"] == match.view()["deadline"]
    assert redis.ttl(f"signalbox:{{{match.id[:2]}}}:game:{match.id}") > 3 * 86400


@pytest.mark.slow
def test_the_old_terminal_game_reaches_every_new_ending(both, tmp_path):
    _, api, _ = both
    commands = []
    for ruleset, count in (("london", 1), ("london", 3), ("europe", 2)):
        for path in ("/abort", "/seats/0/resign", "/seats/0/timeout", "/forget", "waiting"):
            seats = [ADA | {"external_id": "ada"}, *[{"bot": "random"}] * (count - 1)]
            seats[0]["ready"] = path != "waiting"
            match = api.create(ruleset, seats, clock={"initial_seconds": 600}, api_key=API_KEY)
            body = {"external_id": "ada"} if path == "/forget" else None
            ok(match.post("/abort" if path == "waiting" else path, body, api_key=API_KEY))
            link = f"{api.http.base_url}/#/game/{match.id}"
            commands.append(["watch", link])
            if path != "/forget":
                commands.append(["play", link, f"--token={match.tokens[0]}"])
    script = (
        "import json, sys; from signalbox_sdk._cli import _run\n"
        "sys.exit(any([_run(command) for command in json.loads(sys.argv[1])]))"
    )
    done = subprocess.run(
        [*release.python(), "-c", script, json.dumps(commands)],
        input="n\n" * len(commands),
        env=environment({"HOME": tmp_path, "XDG_STATE_HOME": tmp_path}),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("Game over.") == len(commands)
