"""Drives the client of openapi-generator. See `Driver` in ../languages.py."""

import json
import sys

import openapi_client as client


def play(url, ruleset):
    api = client.ApiClient(client.Configuration(url))
    assert ruleset in [each.id for each in client.RulesetsApi(api).list_rulesets().rulesets]
    seats = [client.SeatRequest(name="Ada"), client.SeatRequest(bot="greedy")]
    created = client.GamesApi(api).create_game(client.CreateGame(ruleset=ruleset, seats=seats))
    api.configuration.access_token = created.tokens.seats[0]
    game = client.FollowingApi(api).get_game(created.game.id)
    while game.status != "finished":
        if actions := game.you.legal_actions:
            move = client.ActRequest(action=actions[0], decision=game.you.decision)
            game = client.GamesApi(api).act(game.id, move)
        else:
            game = client.FollowingApi(api).get_game(game.id, after=game.version, wait=30)
    print(game.id)


def echo():
    for line in sys.stdin:
        name, _, text = line.partition(" ")
        model = getattr(client, name).from_dict(json.loads(text))
        print(json.dumps(client.ApiClient.get_default().sanitize_for_serialization(model)))
        sys.stdout.flush()


play(*sys.argv[1:]) if sys.argv[1:] else echo()
