"""Drives the client of openapi-python-client. See `Driver` in ../languages.py."""

import json
import sys

from signalbox_client import AuthenticatedClient, Client, models
from signalbox_client.api.following import get_game
from signalbox_client.api.games import act, create_game
from signalbox_client.api.rulesets import list_rulesets


def play(url, ruleset):
    client = Client(url)
    assert ruleset in [each.id for each in list_rulesets.sync(client=client).rulesets]
    seats = [models.SeatRequest(name="Ada"), models.SeatRequest(bot="greedy")]
    created = create_game.sync(client=client, body=models.CreateGame(ruleset=ruleset, seats=seats))
    client = AuthenticatedClient(url, token=created.tokens.seats[0])
    game = get_game.sync(created.game.id, client=client)
    while game.status != "finished":
        if actions := game.you.legal_actions:
            move = models.ActRequest(action=actions[0], decision=game.you.decision)
            game = act.sync(game.id, client=client, body=move)
        else:
            game = get_game.sync(game.id, client=client, after=game.version, wait=30)
    print(game.id)


def echo():
    for line in sys.stdin:
        name, _, text = line.partition(" ")
        print(json.dumps(getattr(models, name).from_dict(json.loads(text)).to_dict()), flush=True)


play(*sys.argv[1:]) if sys.argv[1:] else echo()
