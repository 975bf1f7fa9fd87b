"""Each SDK plays both games through a proxy that loses replies and cuts streams."""

import asyncio
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from sdks.proxy import FAULTS, Proxy
from sdks.tools import run
from signalbox_sdk import AsyncClient, Client, Retry

QUICK = Retry(first_delay=0.002, max_delay=0.02)
SEATS = [{"name": "Zoë\u2028🚂"}, {"bot": "greedy"}]


def pick(game):
    actions = game["you"]["legal_actions"]
    return next((action for action in actions if action["type"] == "claim_route"), actions[0])


def play_sync(request, url, ruleset):
    with Client(url, retry=QUICK) as client, ThreadPoolExecutor(1) as pool:
        created = client.create_game(ruleset, SEATS)
        game_id = created["game"]["id"]
        events = pool.submit(list, client.events(game_id))
        seat, sent = client.seat(game_id, created["tokens"]["seats"][0]), []
        try:
            for game in seat.turns():
                sent.append(pick(game))
                seat.act(sent[-1])
        except BaseException:
            client.delete_game(game_id, token=created["tokens"]["host"])  # Ends the stream.
            raise
        return game_id, sent, events.result()


def play_async(request, url, ruleset):
    async def collect(events):
        return [event async for event in events]

    async def play():
        async with AsyncClient(url, retry=QUICK) as client, asyncio.TaskGroup() as tasks:
            created = await client.create_game(ruleset, SEATS)
            game_id = created["game"]["id"]
            events = tasks.create_task(collect(client.events(game_id)))
            seat, sent = client.seat(game_id, created["tokens"]["seats"][0]), []
            async for game in seat.turns():
                sent.append(pick(game))
                await seat.act(sent[-1])
            return game_id, sent, await events

    return asyncio.run(play())


def play_typescript(request, url, ruleset):
    script = """
        import { play } from "./test/play.js";
        console.log(JSON.stringify(await play(...process.argv.slice(1))));"""
    project = request.getfixturevalue("node_project")
    return json.loads(run("node", "--input-type=module", "-e", script, url, ruleset, cwd=project))


def play_in_browser(request, url, ruleset):
    page = request.getfixturevalue("page_of_another_origin")
    script = "async (args) => (await import('/test/play.js')).play(...args)"
    return page.evaluate(script, [url, ruleset])


@pytest.mark.parametrize("ruleset", ["london", "europe"])
@pytest.mark.parametrize("play", [play_sync, play_async, play_typescript, play_in_browser])
def test_no_move_or_event_is_lost_or_doubled(request, service, client, play, ruleset):
    with Proxy(service.url, loss=0.4) as proxy:
        game_id, sent, events = play(request, proxy.url, ruleset)

    record = client.get_record(game_id)
    assert [step["action"] for step in record["actions"] if step["seat"] == 0] == sent
    assert [event["version"] for event in events] == list(range(1, len(record["actions"]) + 1))
    assert events == client.list_events(game_id, limit=1000)["events"]
    faults = Counter(exchange.fault for exchange in proxy.exchanges)
    assert all(faults[fault] for fault in FAULTS) and faults["cut stream"] >= 3
    assert any(x.replayed and x.path.endswith("/actions") for x in proxy.exchanges)
