"""Games made and read through the API, to put a page in a known position."""

import httpx

from signalbox_rules import get_ruleset, new_game, to_json
from signalbox_rules.bots import make_bot


def create(service, ruleset, names, until=None, options=None, seed="web", choose=None, **more):
    """Greedy bots, or `choose(game, seat)`, play the seats until `until(game)` holds."""
    game = new_game(ruleset, seats=len(names), seed=seed, options=options)
    bot, actions = make_bot(ruleset, "greedy", seed=1), []
    while until and not until(game):
        seat = game.to_act[0]
        action = bot.choose(game.view(seat), game.legal_actions(seat))
        action = choose(game, seat) if choose else action
        actions.append({"seat": seat, "action": to_json(action)})
        game = game.apply(seat, action)
    body = {"ruleset": ruleset, "seats": [{"name": name} for name in names], "options": options}
    body |= {"seed": seed, "actions": actions, "managed": False, **more}
    headers = {"X-API-Key": service.api_key}
    return call(service, "POST", "", json=body, headers=headers)


def lobby(service, ruleset, seats, **more):
    body = {"ruleset": ruleset, "seats": seats, **more}
    return call(service, "POST", "", json=body)


def london(service, cards, sections=(), names=("Ada",), powers=None, **more):
    """The purple round begins with these cards, and the first seat has drawn these sections."""
    board = get_ruleset("london").board()
    deck = [*cards, *(card for card in board["cards"] if card not in cards)]
    setup = {"pencils": board["colors"], "decks": [deck] * 4}
    if powers:
        setup["powers"] = dict(zip(board["colors"], powers, strict=True))
    options = {"powers": bool(powers)}
    created = create(service, "london", names, options=options, setup=setup, **more)
    for section in sections:
        start, end = section.split("-")
        act(service, created, action={"type": "draw", "from": start, "to": end})
    return created


def europe(service, hand, then=(), **more):
    """Ada is to play and holds `hand`. Five reds lie face up, and `then` is the top of the deck."""
    setup = {"train_cards": [*hand, *["white"] * 5, *["red"] * 5, *then]}
    created = create(service, "europe", ["Ada", "Bea"], setup=setup, **more)
    for seat in (0, 1):
        act(service, created, seat)
    return created


def opened(game):
    return game.view(0)["phase"] == "turn"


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


def moves_made(service, created):
    return read(service, created)["you"]["decision"]


def act(service, created, seat=0, action=None):
    """Plays the action, or else the first that is legal."""
    body = {"action": action or read(service, created, seat)["you"]["legal_actions"][0]}
    token = created["tokens"]["seats"][seat]
    return call(service, "POST", f"/{created['game']['id']}/actions", token, json=body)
