"""A ruleset from outside the library, as its package is upgraded, removed and broken."""

import pytest

from harness import Service
from harness.api import Api, Match, ok, people, refused
from harness.service import run_command
from outside import install

UNLIMITED = {"SIGNALBOX_RATE_LIMIT": "1000000"}
AGAINST_A_BOT = [*people(1), {"bot": "grabber"}]


def take(stones):
    return {"type": "take", "stones": stones}


def stored(service, game_id):
    with service.redis() as store:
        return {
            key: store.hgetall(key) if store.type(key) == b"hash" else store.lrange(key, 0, -1)
            for key in store.scan_iter(f"*{game_id}*")
        }


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """A game begun under version 1, what became of it without its package, and then version 2."""
    folder = tmp_path_factory.mktemp("versions")

    def service(entry_point):
        packages = entry_point and install(folder / entry_point, "stones-game", entry_point)
        return Service(folder, UNLIMITED | {"PYTHONPATH": packages}, workers=1)

    with service("FIRST") as first, Api(first.url) as api:
        match = api.create("stones", 2, key="0123456789abcdef0123456789abcdef")
        ok(match.act(0, take(2)))
        before = stored(first, match.id)
    with service(None) as without, Api(without.url) as api:
        match = Match(api, match.created)
        replies = [match.get(path) for path in ("", "/events", "/board.svg")]
        replies += [match.act(1, take(1)), match.post("/seats/1/leave", token=match.tokens[1])]
        others = api.get("/v1/games", api_key=without.api_key), api.create("london").act(0)
        missing = {
            "replies": replies,
            "others": others,
            "stored": [before, stored(without, match.id)],
        }
    with service("BOTH") as both, Api(both.url) as api:
        yield api, Match(api, match.created), missing


@pytest.fixture
def api(history):
    return history[0]


@pytest.mark.slow
def test_a_game_whose_ruleset_is_missing_is_refused_clearly_and_left_as_it_is(history):
    *_, missing = history
    for reply in missing["replies"]:
        problem = refused(reply, 503, "unsupported_format")
        assert "version 1 of the ruleset stones" in problem["detail"]
    before, after = missing["stored"]
    assert before and after == before
    assert [reply.status_code for reply in missing["others"]] == [200, 200]


def test_a_stored_game_keeps_its_rules_after_an_upgrade(history):
    api, match, _ = history
    game = match.view(1)
    assert (game["rules_version"], game["you"]["legal_actions"]) == (1, [take(1), take(2)])
    assert refused(match.act(1, take(3)), 422, "too_many")["params"] == {"most": 2}
    assert "v1: 10" in match.get("/board.svg").text
    ended = match.play()
    assert sum(score["total"] for score in ended["result"]["scores"]) == 24
    assert match.view(1, version=game["version"])["you"]["legal_actions"] == [take(1), take(2)]

    record = ok(match.get("/record", token=match.host))
    assert record["rules_version"] == 1
    replayed = ok(api.post("/v1/replays", record))
    assert replayed["result"] == ended["result"]
    rematch = match.post("/rematch", token=match.tokens[0])
    assert rematch.json()["game"]["rules_version"] == 1


def test_a_new_game_has_the_newest_rules_unless_it_names_a_version(api):
    listed = ok(api.get("/v1/rulesets/stones"))
    assert (listed["rules_version"], listed["family"], listed["bots"]) == (
        2,
        "stones",
        ["snatcher"],
    )
    newest = api.create("stones", 2)
    assert ok(newest.act(0, take(3)))["rules_version"] == 2
    assert "v2: 9" in newest.get("/board.svg").text
    refused(api.create("stones", 2, rules_version=1).act(0, take(3)), 422, "too_many")
    body = {"ruleset": "stones", "seats": people(2), "rules_version": 3}
    refused(api.post("/v1/games", body), 422, "unsupported_rules_version")


def test_bots_hints_and_stand_ins_are_those_of_the_games_version(api):
    match = api.create("stones", AGAINST_A_BOT, rules_version=1, hints=True)
    assert match.get("/hint", token=match.tokens[0], params={"bot": "grabber"}).status_code == 200
    assert match.get("/hint", token=match.tokens[0]).status_code == 200
    assert match.play()["status"] == "finished"

    deserted = api.create("stones", 2, rules_version=1)
    ok(deserted.post("/seats/0/leave", token=deserted.tokens[0]))
    deserted.until(lambda game: game["to_act"] == [1])

    body = {"ruleset": "stones", "seats": AGAINST_A_BOT}
    refused(api.post("/v1/games", body), 422, "invalid_request")


@pytest.mark.parametrize("command", ["serve", "jobs", "check"])
def test_a_package_that_fails_to_load_stops_the_start_by_name(tmp_path, command):
    packages = install(tmp_path, "bad-map", "DEFINITION", "import no_such_module")
    run = run_command(command, "--data-dir", tmp_path / "data", PYTHONPATH=packages)
    assert run.returncode == 1
    (line,) = run.stderr.splitlines()
    assert '"bad-map"' in line and "no_such_module" in line
    assert not (tmp_path / "data").exists()
