"""Each SDK calls every route of the OpenAPI document, and makes sense of the answers."""

import json
import os
import re
import subprocess
import sys
import uuid

import pytest

import signalbox_rules
import signalbox_sdk as sdk
from harness.manual import ROOT
from sdks.proxy import Proxy
from sdks.tools import run
from signalbox_sdk._conformance.protocol.fixtures import DRAW, NO_SUCH_SECTION, SHORT_GAME


def unvisited(proxy):
    paths = json.loads((ROOT / "api-service" / "openapi.json").read_text("utf-8"))["paths"]
    routes = {
        (method.upper(), path)
        for path, item in paths.items()
        for method in item.keys() & {"get", "post", "put", "patch", "delete"}
    }
    assert len(routes) >= 16
    return {
        (method, path)
        for method, path in routes
        if not any(
            x.method == method and re.fullmatch(re.sub(r"{\w+}", "[^/]+", path), x.path)
            for x in proxy.exchanges
        )
    }


def refusal(kind, call, *args, **kwargs):
    with pytest.raises(kind) as caught:
        call(*args, **kwargs)
    return caught.value


def tour_the_service(client):
    assert client.health()["status"] == client.ready()["status"] == "ok"
    assert client.get_problem_type("stale_decision")["status"] == 409
    assert "# TYPE" in client.metrics()
    assert client.openapi()["openapi"].startswith("3.1")
    assert "Game" in client.openapi("london")["components"]["schemas"]
    assert {"london", "europe"} <= {ruleset["id"] for ruleset in client.list_rulesets()}
    assert len(client.get_ruleset("london")["board"]["stations"]) == 53
    error = refusal(sdk.InvalidRequest, client.create_game, "london", [{"name": ""}])
    assert [field["pointer"] for field in error.errors] == ["/seats/0/name"]


def tour_the_list(client):
    user = f"user +&/{uuid.uuid4()}"
    made = [client.create_game("london", [{"name": "Ada", "external_id": user}]) for _ in range(3)]
    listed = client.games(external_id=user, to_act=True, limit=2)
    assert sorted(game["id"] for game in listed) == sorted(m["game"]["id"] for m in made)


def tour_the_lobby(client):
    created = client.create_game(
        "london", [{"name": "Ada"}, {"open": True}], hints=True, managed=False
    )
    game_id, tokens = created["game"]["id"], created["tokens"]
    ada = client.seat(game_id, tokens["seats"][0])
    refusal(sdk.WaitTimeout, ada.wait_for_turn, timeout=0)
    refusal(sdk.NotAllowed, client.seat(game_id, tokens["host"]).view)
    invite = client.replace_invite(game_id, token=tokens["host"])
    refusal(sdk.NotAllowed, client.join, game_id, tokens["invite"], "Bo")
    bo = client.seat(game_id, client.join(game_id, invite, "Bo")["token"])
    old_token = bo.token
    assert bo.replace_token() == bo.token != old_token
    assert bo.view()["seats"][1]["tokens_replaced"] == 1
    assert bo.leave()["seats"][1]["bot"] == "greedy"
    return ada, tokens["host"]


def tour_the_game(client, ada, host):
    first = ada.wait_for_turn()
    assert ada.hint("random")[0]["action"] in first["you"]["legal_actions"]
    nowhere = {"type": "draw", "from": "Z1", "to": "Z2"}
    assert refusal(sdk.IllegalAction, ada.act, nowhere).code == "unknown_station"
    ada.act({"type": "pass"})
    refusal(sdk.StaleDecision, ada.act, {"type": "pass"}, decision=first["you"]["decision"])
    for _ in ada.turns():
        ada.act({"type": "pass"})
    game_id = ada.game_id
    assert client.get_game(game_id, version=0)["status"] == "waiting"
    assert [e["version"] for e in client.list_events(game_id, after=1, limit=2)["events"]] == [2, 3]
    assert "<svg" in client.board_svg(game_id, seat=1)
    record, result = client.get_record(game_id), client.get_game(game_id)["result"]
    # By points alone the bot that played for Bo wins, but a leaver ranks last.
    assert result["winners"] == [0]
    assert client.replay(record)["result"] == result | {"winners": [1]}
    assert client.create_game(**record)["game"]["result"] == result | {"winners": [1]}
    broken = record | {"actions": [record["actions"][0], {"seat": 0, "action": nowhere}]}
    assert refusal(sdk.SignalboxError, client.replay, broken).action_index == 1
    assert client.seat(ada.rematch()["id"], ada.token).wait_for_turn()["status"] == "playing"
    client.delete_game(game_id, token=host)
    assert refusal(sdk.NotFound, client.get_game, game_id).code == "game_not_found"


def tour_the_clock(client):
    seats = [{"name": "Ada"}, {"name": "Bo", "ready": False}, {"name": "Cy"}, {"open": True}]
    clock = {"initial_seconds": 600, "increment_seconds": 0}
    created = client.create_game("london", seats, clock=clock, spectators=False, managed=False)
    game_id, host = created["game"]["id"], created["tokens"]["host"]
    ada, bo = (client.seat(game_id, token) for token in created["tokens"]["seats"][:2])
    client.seat_bot(game_id, 3, "random", token=host)
    assert bo.ready()["status"] == "playing"
    assert ada.rename("Zoë")["seats"][0]["name"] == "Zoë"
    assert client.pause(game_id, token=host)["paused"]
    assert client.add_time(game_id, 0, 1000, token=host)["seats"][0]["seconds_left"] > 1000
    assert not client.resume(game_id, token=host)["paused"]
    phone = client.seat(game_id, ada.add_device())
    nowhere = {"type": "draw", "from": "Z1", "to": "Z2"}
    assert refusal(sdk.IllegalAction, phone.act, nowhere).params["station"] == "Z1"
    phone.submit({"type": "pass"})
    assert client.time_out(game_id, 2)["seats"][2]["forfeited"] == "timed_out"
    assert bo.resign()["seats"][1]["forfeited"] == "resigned"
    assert ada.forget()["outcome"]["reason"] == "forfeit"
    assert bo.hint(version=2)
    assert list(client.events(game_id, token=bo.token))[-1]["type"] == "seat_forfeited"


def tour_erasure(client):
    user = str(uuid.uuid4())
    seats = [{"name": "Ada"}, {"name": "Bo", "external_id": user, "ready": False}]
    created = client.create_game("europe", seats)
    game_id = created["game"]["id"]
    client.seat(game_id, created["tokens"]["seats"][1]).leave()
    client.join(game_id, client.replace_invite(game_id), "Cy")
    assert client.forget_user(user) == [game_id]
    assert client.get_game(game_id, version=0)["seats"][1]["name"] != "Bo"
    game = client.abort(game_id)
    assert (game["seats"][1]["name"], game["outcome"]["reason"]) == ("Cy", "aborted")
    changed = client.games(updated_after=created["game"]["updated_at"], ruleset="europe")
    assert game_id in [game["id"] for game in changed]


def tour_a_managed_game(client):
    key, settings = str(uuid.uuid4()), {"takebacks": True, "setup": SHORT_GAME}
    created = client.create_game("london", [{"name": "Ada"}], lookup_key=key, **settings)
    game_id, tokens = created["game"]["id"], created["tokens"]
    error = refusal(sdk.Conflict, client.create_game, "london", [{"name": "Ada"}], lookup_key=key)
    assert [game["id"] for game in client.games(lookup_key=key)] == [error.params["game_id"]]
    ada = client.seat(game_id, tokens["seats"][0], progress=True)
    worth, refused = ada.preview([DRAW, NO_SUCH_SECTION])
    assert (worth["points"], refused["refused"]["code"]) == (4, "no_such_section")
    turns = ada.turns()
    views = [next(turns), ada.act(DRAW), next(turns), ada.take_back(), next(turns), ada.act(DRAW)]
    views += [ada.view(), next(client.follow(game_id, token=ada.token, progress=True))["game"]]
    assert [v["you"]["progress"]["score"]["total"] for v in views] == [0, 4, 4, 0, 0, 4, 4, 4]
    refusal(sdk.NotAllowed, ada.forget)
    host = client.replace_host_token(game_id, token=tokens["host"])
    refusal(sdk.NotAllowed, client.abort, game_id, token=tokens["host"])
    assert client.abort(game_id, token=host)["result"]["winners"] == []


def test_python(service):
    quick = sdk.Retry(first_delay=0.002)
    with (
        Proxy(service.url, loss=0.3) as proxy,
        sdk.Client(proxy.url, api_key=service.api_key, retry=quick) as client,
    ):
        tour_the_service(client)
        tour_the_list(client)
        tour_the_game(client, *tour_the_lobby(client))
        tour_the_clock(client)
        tour_erasure(client)
        tour_a_managed_game(client)
    assert unvisited(proxy) == set()


def test_typescript(service, node_project):
    with Proxy(service.url, loss=0.3) as proxy:
        env = {"SIGNALBOX_URL": proxy.url, "SIGNALBOX_API_KEY": service.api_key}
        run("node", "--test", "test/routes.js", cwd=node_project, **env)
    assert unvisited(proxy) == set()


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_the_librarys_actions_can_be_sent_as_they_are(client, ruleset):
    local = signalbox_rules.new_game(ruleset, seats=2, seed="s")
    created = client.create_game(ruleset, [{"name": "Ada"}, {"name": "Bo"}], seed="s")
    for number, send in enumerate(["act", "submit"]):
        seat = client.seat(created["game"]["id"], created["tokens"]["seats"][number])
        action = local.legal_actions(number)[0]
        assert "points" in seat.preview([action])[0]
        getattr(seat, send)(action)
        local = local.apply(number, action)
    assert seat.view()["state"] == signalbox_rules.to_json(local.view(1))


def test_a_user_is_erased_from_a_whole_series_and_the_rival_is_spared(client):
    user = str(uuid.uuid4())
    seats = [{"name": "Ada"}, {"name": "Bo", "external_id": user}]
    created = client.create_game("london", seats, managed=True, rematch=True)
    series = [created["game"]["id"]]
    for asking in ([0, 1], [0]):
        client.resign(series[-1], 0)
        tokens = [created["tokens"]["seats"][seat] for seat in asking]
        series += {client.rematch(series[-1], token=token)["id"] for token in tokens}
    assert sorted(client.forget_user(user)) == sorted(series)
    for game_id in series:
        names = [seat["name"] for seat in client.get_game(game_id, version=0)["seats"]]
        assert names == ["Ada", None]
    assert client.forget_user(user) == []


def test_a_long_game_is_caught_up_with_in_one_update(client):
    game_id = client.create_game("europe", [{"bot": "random"}] * 4, options={"trains": 45})["game"][
        "id"
    ]
    events = list(client.events(game_id))
    assert len(json.dumps(events)) > 2**16  # More than one message may hold.
    (update,) = client.follow(game_id, after=0)
    assert (update["game"]["status"], update["events"]) == ("finished", events)


def test_a_wait_ends_at_its_timeout_and_can_be_taken_up_again(client):
    created = client.create_game("london", [{"name": "Ada"}, {"open": True}])
    game_id, tokens = created["game"]["id"], created["tokens"]
    ada = client.seat(game_id, tokens["seats"][0])
    assert refusal(TimeoutError, ada.wait_for_turn, timeout=0.5).code == "wait_timeout"
    client.join(game_id, tokens["invite"], "Bo")
    assert ada.wait_for_turn(timeout=60)["to_act"] == [0, 1]


def test_a_seat_plays_on_one_stream_through_a_change_of_its_token(service):
    with Proxy(service.url) as proxy, sdk.Client(proxy.url) as client:
        created = client.create_game("london", [{"name": "Ada"}, {"bot": "random"}])
        seat = client.seat(created["game"]["id"], created["tokens"]["seats"][0])
        for number, _ in enumerate(seat.turns()):
            if number == 5:
                seat.replace_token()
            seat.submit({"type": "pass"})
    streams = [x for x in proxy.exchanges if x.headers["Accept"] == "text/event-stream"]
    assert number >= 19 and len(streams) == 2


def test_leaving_an_async_loop_early_is_quiet(service, tmp_path):
    script = """
import asyncio, signalbox_sdk
async def main(close):
    client = signalbox_sdk.AsyncClient()
    created = await client.create_game("london", [{"name": "Ada"}])
    seat = client.seat(created["game"]["id"], created["tokens"]["seats"][0])
    await anext(kept := seat.turns())
    async for _ in seat.turns():
        break
    if close:
        await client.aclose()
    return kept
for close in (True, False):
    asyncio.run(main(close))"""
    env = os.environ | {"SIGNALBOX_URL": service.url}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr.decode()) == (0, "")
