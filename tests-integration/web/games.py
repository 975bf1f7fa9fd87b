"""Games made and read through the API, to put a page in a known position."""

import httpx

from signalbox_rules import new_game, to_json
from signalbox_rules.bots import make_bot


def create(service, ruleset, names, until=None, options=None, seed="web", **more):
    """Greedy bots play the seats until `until(game)` holds."""
    game = new_game(ruleset, seats=len(names), seed=seed, options=options)
    bot, actions = make_bot(ruleset, "greedy", seed=1), []
    while until and not until(game):
        seat = game.to_act[0]
        action = bot.choose(game.view(seat), game.legal_actions(seat))
        actions.append({"seat": seat, "action": to_json(action)})
        game = game.apply(seat, action)
    body = {"ruleset": ruleset, "seats": [{"name": name} for name in names], "options": options}
    body |= {"seed": seed, "actions": actions, **more}
    headers = {"X-API-Key": service.api_key}
    return call(service, "POST", "", json=body, headers=headers)


def finished(game):
    return not game.to_act


def call(service, method, path, token=None, **options):
    if token:
        options["headers"] = {"Authorization": f"Bearer {token}"}
    reply = httpx.request(method, f"{service.url}/v1/games{path}", timeout=30, **options)
    assert reply.is_success, reply.text
    return reply.json() if reply.content else None


def read(service, created, seat=0):
    return call(service, "GET", f"/{created['game']['id']}", created["tokens"]["seats"][seat])


def act(service, created, seat=0, action=None):
    """Plays the action, or else the first that is legal."""
    body = {"action": action or read(service, created, seat)["you"]["legal_actions"][0]}
    token = created["tokens"]["seats"][seat]
    return call(service, "POST", f"/{created['game']['id']}/actions", token, json=body)
