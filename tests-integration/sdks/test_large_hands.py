"""A Europe seat that hoards cards has more legal actions than fit in a stream's message."""

import json

import httpx
import pytest

from harness.api import STREAM
from sdks.tools import run
from signalbox_rules import new_game, to_json_text

GO_READS = 2**16 - 8000  # It counts the keep-alives before a message too.


@pytest.fixture
def hoard(client):
    """The game's id, the token of the seat that hoards, and what that seat reads."""
    game, moves = new_game("europe", 2, "hoard"), []
    while len(to_json_text(game.legal_actions(0))) < 100_000:
        seat = game.to_act[0]
        wanted = ("draw_tickets", "claim_route") if seat else ("draw_card", "take_card")
        legal = game.legal_actions(seat)
        action = next((a for kind in wanted for a in legal if a.type == kind), legal[0])
        moves.append({"seat": seat, "action": action.to_json()})
        game = game.apply(seat, action)
    seats = [{"name": "Zoë"}, {"name": "Bo"}]
    created = client.create_game("europe", seats, seed="hoard", actions=moves)
    game_id, token = created["game"]["id"], created["tokens"]["seats"][0]
    return game_id, token, client.get_game(game_id, token=token)


def things(actions):
    return {json.dumps(action | {"cards": None}) for action in actions}


@pytest.mark.parametrize("query", ["", "?progress=true"])
def test_the_message_fits_and_still_offers_every_route_and_city(service, hoard, query):
    game_id, token, whole = hoard
    headers = STREAM | {"Authorization": f"Bearer {token}"}
    with httpx.stream("GET", f"{service.url}/v1/games/{game_id}{query}", headers=headers) as reply:
        line = next(line for line in reply.iter_lines() if line.startswith("data: "))
    you, legal = json.loads(line[6:])["game"]["you"], whole["you"]["legal_actions"]
    assert GO_READS - 1000 < len(line) < GO_READS
    assert you["more_legal_actions"] and "more_legal_actions" not in whole["you"]
    assert you["legal_actions"] == [action for action in legal if action in you["legal_actions"]]
    assert things(you["legal_actions"]) == things(legal)


def test_the_python_sdk_follows_with_all_of_them(client, hoard):
    game_id, token, whole = hoard
    assert next(client.follow(game_id, token=token))["game"] == whole


def test_the_typescript_sdk_follows_with_all_of_them(service, node_project, hoard):
    game_id, token, whole = hoard
    script = """
        import { Client } from "signalbox-sdk";
        const [url, id, token] = process.argv.slice(1);
        for await (const { game } of new Client({ url }).follow(id, { token })) {
          console.log(JSON.stringify(game));
          break;
        }"""
    arguments = "--input-type=module", "-e", script, service.url, game_id, token
    assert json.loads(run("node", *arguments, cwd=node_project)) == whole
