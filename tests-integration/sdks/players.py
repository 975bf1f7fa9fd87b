"""Each SDK plays a game against a bot, while it follows the events and the game's own stream.

Each gives the game's id, the actions sent, and the events as the two ways brought them.
"""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from sdks.tools import run
from signalbox_sdk import AsyncClient, Client, Retry

QUICK = Retry(attempts=20, first_delay=0.002, max_delay=0.02)
SEATS = [{"name": "Zoë\u2028🚂"}, {"bot": "greedy"}]


def pick(game):
    actions = game["you"]["legal_actions"]
    return next((action for action in actions if action["type"] == "claim_route"), actions[0])


def events_of(updates):
    return [event for update in updates for event in update["events"]]


def play_sync(request, url, ruleset):
    with Client(url, retry=QUICK) as client, ThreadPoolExecutor(2) as pool:
        created = client.create_game(ruleset, SEATS)
        game_id = created["game"]["id"]
        events = pool.submit(list, client.events(game_id))
        updates = pool.submit(list, client.follow(game_id, after=0))
        seat, sent = client.seat(game_id, created["tokens"]["seats"][0]), []
        try:
            for game in seat.turns():
                sent.append(pick(game))
                (seat.act if len(sent) % 2 else seat.submit)(sent[-1])
        except BaseException:
            client.delete_game(game_id, token=created["tokens"]["host"])  # Ends the stream.
            raise
        return game_id, sent, events.result(), events_of(updates.result())


def play_async(request, url, ruleset):
    async def collect(events):
        return [event async for event in events]

    async def play():
        async with AsyncClient(url, retry=QUICK) as client, asyncio.TaskGroup() as tasks:
            created = await client.create_game(ruleset, SEATS)
            game_id = created["game"]["id"]
            events = tasks.create_task(collect(client.events(game_id)))
            updates = tasks.create_task(collect(client.follow(game_id, after=0)))
            seat, sent = client.seat(game_id, created["tokens"]["seats"][0]), []
            async for update in seat.follow():
                if update["game"]["you"]["legal_actions"]:
                    sent.append(pick(update["game"]))
                    await (seat.act if len(sent) % 2 else seat.submit)(sent[-1])
            return game_id, sent, await events, events_of(await updates)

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
