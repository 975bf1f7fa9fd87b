"""The stored form of a table. It holds ids and the letters below, and no index into the board."""

from collections.abc import Iterable
from typing import Any, NoReturn, TypedDict, cast

from .._kernel.errors import InvalidInput
from ._actions import SLOTS
from ._board import CITY_NAMES, ROUTES, TICKETS, Route
from ._cards import SUPPLY, spread, to_hand, to_payment
from ._deal import REGULAR_OFFERED
from ._options import OPTIONS
from ._plain import checker, copied
from ._rules import picks, route_fault, track_fault
from ._scoring import final_result
from ._shapes import Card, Move, Options, Phase, TunnelOutcome
from ._table import TUNNEL_CARDS, TURN_LIMIT, Player, Table, Tunnel

# Stored snapshots depend on these letters for ever.
_CARD_OF: dict[str, Card] = {
    "w": "white",
    "p": "pink",
    "r": "red",
    "o": "orange",
    "y": "yellow",
    "g": "green",
    "b": "blue",
    "k": "black",
    "L": "locomotive",
}
_EMPTY_SLOT = "-"
_LETTER_OF: dict[Card | None, str] = {card: letter for letter, card in _CARD_OF.items()}
_LETTER_OF[None] = _EMPTY_SLOT


class _StoredPlayer(TypedDict):
    hand: str
    tickets: list[str]
    offered: list[str]


class _StoredTunnel(TypedDict):
    seat: int
    route: str
    cards: str
    turned: str
    outcome: TunnelOutcome


class _Stored(TypedDict):
    seed: str
    players: list[_StoredPlayer]
    deck: str
    discards: str
    face_up: str
    shuffles: int
    ticket_pile: list[str]
    routes: dict[str, int]
    stations: dict[str, int]
    phase: Phase
    turn: int
    turns_left: int | None
    passes: int
    tunnel: _StoredTunnel | None
    last_move: Move | None


_has_stored_shape = checker(_Stored)


def store(table: Table) -> dict[str, Any]:
    stored: _Stored = {
        "seed": table.seed,
        "players": [
            {
                "hand": "".join([_LETTER_OF[card] * count for card, count in player.hand.items()]),
                "tickets": list(player.tickets),
                "offered": list(player.offered),
            }
            for player in table.players
        ],
        "deck": _letters(table.deck),
        "discards": _letters(table.discards),
        "face_up": _letters(table.face_up),
        "shuffles": table.shuffles,
        "ticket_pile": list(table.ticket_pile),
        "routes": table.routes.copy(),
        "stations": table.stations.copy(),
        "phase": table.phase,
        "turn": table.turn,
        "turns_left": table.turns_left,
        "passes": table.passes,
        "tunnel": None if table.tunnel is None else _store_tunnel(table.tunnel),
        "last_move": copied(table.last_move),
    }
    return cast(dict[str, Any], stored)


def _store_tunnel(tunnel: Tunnel) -> _StoredTunnel:
    return {
        "seat": tunnel.seat,
        "route": tunnel.route,
        "cards": _letters(spread(tunnel.cards)),
        "turned": _letters(tunnel.turned),
        "outcome": tunnel.outcome,
    }


def _letters(cards: Iterable[Card | None]) -> str:
    return "".join([_LETTER_OF[card] for card in cards])


def restore(seats: int, options: dict[str, Any], state: dict[str, Any]) -> Table:
    """Open a stored table. Whatever this accepts can be played to its end."""
    if options.keys() != OPTIONS.optional.keys():
        raise InvalidInput("/options", "A snapshot must give every option.")
    if not _has_stored_shape(state):
        _damaged("a field is missing, unknown or of the wrong type")
    stored = cast(_Stored, state)
    if len(stored["players"]) != seats:
        _damaged("it is for another number of seats")
    _check_cards(stored)
    table = _read_table(cast(Options, options), stored)
    _place_pieces(table, stored)
    _check_tickets(table)
    _check_tunnel(table)
    _check_progress(table)
    if table.phase == "finished":
        table.result = final_result(table)
    return table


def _damaged(reason: str) -> NoReturn:
    raise InvalidInput("/state", f"The snapshot's state is damaged: {reason}.")


def _check_cards(stored: _Stored) -> None:
    piles = [stored["deck"], stored["discards"], stored["face_up"].replace(_EMPTY_SLOT, "")]
    piles += [player["hand"] for player in stored["players"]]
    if (tunnel := stored["tunnel"]) and tunnel["outcome"] == "pending":
        piles += [tunnel["cards"], tunnel["turned"]]
    letters = "".join(piles)
    counts = {card: letters.count(letter) for letter, card in _CARD_OF.items()}
    if counts != SUPPLY or len(letters) != sum(SUPPLY.values()) or len(stored["face_up"]) != SLOTS:
        _damaged("its train cards are not one whole deck")


def _cards(letters: str) -> tuple[Card, ...]:
    return tuple([_CARD_OF[letter] for letter in letters])


def _read_table(options: Options, stored: _Stored) -> Table:
    """The table with nothing yet on the board."""
    stored["seed"].encode()  # A later shuffle would fail on a lone surrogate.
    players = [
        Player(
            {card: player["hand"].count(letter) for letter, card in _CARD_OF.items()},
            options["trains"],
            tuple(player["tickets"]),
            tuple(player["offered"]),
        )
        for player in stored["players"]
    ]
    return Table(
        seed=stored["seed"],
        options=options,
        players=players,
        deck=_cards(stored["deck"]),
        discards=_cards(stored["discards"]),
        face_up=tuple(map(_CARD_OF.get, stored["face_up"])),
        shuffles=stored["shuffles"],
        ticket_pile=tuple(stored["ticket_pile"]),
        routes={},
        stations={},
        phase=stored["phase"],
        turn=stored["turn"],
        turns_left=stored["turns_left"],
        passes=stored["passes"],
        tunnel=None if stored["tunnel"] is None else _read_tunnel(stored["tunnel"]),
        last_move=copied(stored["last_move"]),
        result=None,
        effects=[],
    )


def _read_tunnel(stored: _StoredTunnel) -> Tunnel:
    cards, turned = to_payment(to_hand(_cards(stored["cards"]))), _cards(stored["turned"])
    return Tunnel(stored["seat"], stored["route"], cards, turned, stored["outcome"])


def _place_pieces(table: Table, stored: _Stored) -> None:
    seats = len(table.players)
    held: list[list[Route]] = [[] for _ in range(seats)]
    for name, seat in stored["routes"].items():
        route = ROUTES.get(name)
        if not route or not 0 <= seat < seats or track_fault(route, table.routes, seat, seats):
            _damaged("a route could not have been claimed")
        table.routes[route.id] = seat
        held[seat].append(route)
    for city, seat in stored["stations"].items():
        if city not in CITY_NAMES or not 0 <= seat < seats:
            _damaged("a station could not have been built")
        table.stations[city] = seat
    builders = list(table.stations.values())
    for seat, player in enumerate(table.players):
        player = player.with_routes(held[seat])
        table.players[seat] = player._replace(stations=player.stations - builders.count(seat))
    if any(player.trains < 0 or player.stations < 0 for player in table.players):
        _damaged("a seat has placed more pieces than it had")


def _check_tickets(table: Table) -> None:
    tickets = list(table.ticket_pile)
    for player in table.players:
        tickets += player.tickets + player.offered
    if len(TICKETS.keys() & tickets) != len(tickets):
        _damaged("a ticket is unknown or is in two places")
    if any(TICKETS[ticket].long for ticket in table.ticket_pile):
        _damaged("a long ticket is in the pile")
    offers = {seat: len(p.offered) for seat, p in enumerate(table.players) if p.offered}
    if table.phase == "opening":
        sound = set(offers.values()) == {REGULAR_OFFERED + 1}
    elif table.phase == "tickets":
        sizes = range(2, table.options["tickets_drawn"] + 1)
        sound = len(offers) == 1 and offers.get(table.turn_seat) in sizes
    else:
        sound = not offers
    if not sound:
        _damaged("the tickets on offer do not fit the phase")


def _check_tunnel(table: Table) -> None:
    tunnel = table.tunnel
    if (tunnel is not None and tunnel.outcome == "pending") != (table.phase == "tunnel"):
        _damaged("the tunnel attempt does not fit the phase")
    if tunnel is None:
        return
    route = ROUTES.get(tunnel.route)
    if not (
        route
        and route.tunnel
        and tunnel.cards in route.price.payments
        and len(tunnel.turned) <= TUNNEL_CARDS
        and 0 <= tunnel.seat < len(table.players)
    ):
        _damaged("the tunnel could not have been attempted")
    if tunnel.outcome == "pending" and (
        tunnel.seat != table.turn_seat or not tunnel.extra or route_fault(table, tunnel.seat, route)
    ):
        _damaged("the tunnel could not be waiting to be settled")


def _check_progress(table: Table) -> None:
    seats = len(table.players)
    if not (
        0 <= table.turn <= TURN_LIMIT
        and (table.turn == 0) == (table.phase == "opening")
        and 0 <= table.passes <= seats
        and 0 <= (table.turns_left or 0) <= seats
        and 0 <= table.shuffles < 2**53
        and (table.last_move is None or 0 <= table.last_move["seat"] < seats)
    ):
        _damaged("a count is out of range")
    # The turn limit is an ending during the last turn too. The others come only after it.
    if table.ending != "turn_limit" and bool(table.ending) != (table.phase == "finished"):
        _damaged("the end of the game does not fit the phase")
    if table.phase == "second_pick" and not picks(table):
        _damaged("a second card is due and there is none")
