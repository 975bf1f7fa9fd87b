"""What must stay hidden: cards, tickets, seeds, tokens and users' own ids."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from ..expectations import ABSENT, Failure, during, expect, require
from ..games import Games, Table
from ..replies import Reply
from ..server import new_key
from .fixtures import ADA, BEN, OPEN, PASS, SHORT_GAME, europe, finish, join, london

# Tickets that share their id with no route. Seat 0 is offered the first four.
_MINE = ["brest-petrograd", "berlin-roma", "essen-kyiv", "london-wien"]
_THEIRS = ["danzig-lisboa", "paris-wien", "kyiv-sochi", "roma-smyrna"]
_PILE = ["madrid-zurich", "athina-wilno"]
_TICKETS = {"long_tickets": [_MINE[0], _THEIRS[0]], "tickets": _MINE[1:] + _THEIRS[1:] + _PILE}
_FACE_UP = ["white", "pink", "orange", "yellow", "green"]


def tickets(games: Games) -> None:
    """Tickets that are offered, kept, rejected or drawn show to no one but their seat."""
    table = games.create(europe(setup=_TICKETS))
    _expect_hidden("a ticket", _MINE + _PILE, _seen_by_others(table))
    _keep_tickets(table)
    own = table.act(0, {"type": "draw_tickets"}).accepted().objects("state", "tickets")
    ids = sorted(str(ticket.get("id")) for ticket in own)
    expect("seat 0's tickets", sorted([*_MINE[:2], _PILE[0]]), ids)
    _expect_hidden("a ticket", _MINE + _PILE, _seen_by_others(table))


def train_cards(games: Games) -> None:
    """Two games that differ only in seat 0's hand and blind draws look the same to all others."""
    sights = []
    for color in ("red", "blue"):
        cards = [color] * 5 + ["black"] * 5 + _FACE_UP + [color] * 4
        table = games.create(europe(seed="secrecy", setup=_TICKETS | {"train_cards": cards}))
        _keep_tickets(table)
        reply = table.act(0, {"type": "draw_card"}).accepted()
        expect("seat 0's state", {"hand": {color: 6}}, reply.get("state"))
        sights.append(_sight(table))
    with during("comparing a game where seat 0 holds red with one where it holds blue"):
        expect("what others see", *sights, exactly=True)


def order_of_the_deck(games: Games) -> None:
    """Two London games that differ only in the order of unflipped cards look the same."""
    deck = SHORT_GAME["decks"][0]
    sights = []
    for order in (deck, [*deck[:2], *reversed(deck[2:])]):
        setup = SHORT_GAME | {"decks": [order] * 4}
        table = games.create(london(ADA, BEN, seed="secrecy", setup=setup))
        for seat in (0, 1):
            table.act(seat, PASS).accepted()
        sights.append(_sight(table))
    with during("comparing two games whose decks differ from the third card on"):
        expect("what others see", *sights, exactly=True)


def host_sees_the_public_view(games: Games) -> None:
    """The host's token shows no more of the state than anyone sees."""
    table = games.create(europe())
    public, host = table.view(), table.get(token=table.host).accepted()
    expect("the host's state", public.need(dict, "state"), host.get("state"), exactly=True)
    for field in ("hand", "tickets", "offered_tickets"):
        value = public.get("state", field)
        hidden = value is ABSENT or not value or isinstance(value, int)
        require(hidden, f"the public state.{field}", "nothing", value)


def revoked_token_sees_nothing(games: Games) -> None:
    """Repeating an old move with a token that was replaced does not show the seat's view."""
    table, key = games.create(europe(setup=_TICKETS)), new_key()
    keep = {"type": "keep_tickets", "tickets": _MINE[:2]}
    table.act(0, keep, key=key).accepted()
    table.post("/seats/0/token", token=table.host).accepted()
    replies = {"the old token": [table.act(0, keep, key=key), table.get(token=table.token(0))]}
    _expect_hidden("a ticket", _MINE, replies)


def seed_is_committed(games: Games) -> None:
    """The seed's hash shows from the start, and the seed that fits it only at the end."""
    table = games.create(london())
    start = table.view(0)
    expect("deal", {"fixed": False, "seed": None}, start.get("deal"))
    finish(table)
    seed = table.view().need(str, "deal", "seed")
    digest = hashlib.sha256(seed.encode("utf-8", "replace")).hexdigest()
    expect("deal.seed_sha256 at the start", digest, start.get("deal", "seed_sha256"))
    _expect_hidden("the seed", [seed], {"seat 0 at the start": [start]})


def given_seed_stays_with_the_host(games: Games) -> None:
    """A given seed marks the deal as fixed, has no hash, and only the host gets it back."""
    seed = secrets.token_hex(16)
    table = games.create(london(seed=seed))
    expect("deal", {"fixed": True, "seed_sha256": None, "seed": None}, table.view().get("deal"))
    replies = [finish(table), table.view(), table.get("/events"), table.get("/record")]
    _expect_hidden("the seed", [seed], {"a seat or a spectator": replies})
    expect("the record's seed", seed, table.get("/record", table.host).accepted().get("seed"))


def pinned_deal_is_marked(games: Games) -> None:
    """A deal is fixed when its creator pinned hidden cards, and not when they chose pencils."""
    for body, fixed in (
        (london(setup=SHORT_GAME), True),
        (london(setup={"pencils": SHORT_GAME["pencils"]}), False),
        (europe(setup={"train_cards": ["red"]}), True),
        (europe(setup={"tickets": _PILE}), True),
    ):
        with during(f"pinning {' and '.join(body['setup'])}"):
            expect("deal.fixed", fixed, games.create(body).view().get("deal", "fixed"))


def credentials(games: Games) -> None:
    """No view, event or picture holds a token or the invite, and `external_id` is the host's."""
    user = f"conformance-{secrets.token_hex(8)}"
    table = games.create(london(ADA | {"external_id": user}, BEN, OPEN))
    tokens = [table.host, table.invite, table.token(0), table.token(1), join(table)]
    table.act(0, PASS).accepted()
    seen = _seen_by_others(table)
    _expect_hidden("a token or the invite", tokens, seen)
    expect("external_id for the host", user, seen.pop("the host")[0].get("seats", 0, "external_id"))
    _expect_hidden("an external_id", [user], seen)


def _keep_tickets(table: Table) -> None:
    for seat, offer in enumerate((_MINE, _THEIRS)):
        table.act(seat, {"type": "keep_tickets", "tickets": offer[:2]}).accepted()


def _seen_by_others(table: Table) -> dict[str, list[Reply]]:
    """Every route that shows a game, for each viewer but seat 0."""
    viewers = {"a spectator": None, "seat 1": table.token(1), "the host": table.host}
    routes = ("", "?version=0", "/events", "/board.svg")
    return {
        viewer: [table.get(route, token).accepted() for route in routes]
        for viewer, token in viewers.items()
    }


def _expect_hidden(what: str, hidden: Iterable[str], seen: Mapping[str, list[Reply]]) -> None:
    for secret in hidden:
        for viewer, replies in seen.items():
            for reply in replies:
                if secret in reply.text:
                    subject = f"the answer to {reply.request} for {viewer}"
                    raise Failure(subject, "no secret", f"it holds {what}")


def _sight(table: Table) -> dict[str, Any]:
    """What seat 1 and a spectator know, less what differs between any two games."""
    events = table.get("/events", table.token(1)).accepted().objects("events")
    return {
        "public_state": table.view().need(dict, "state"),
        "seat_1_state": table.view(1).need(dict, "state"),
        "events": [
            {key: value for key, value in event.items() if key not in ("at", "id", "game_id")}
            for event in events
        ],
    }
