"""The stored form of a position. It holds ids and these letters, and no index into the board."""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated, Any, NoReturn, TypedDict, cast

from .._kernel.definition import Saved
from .._kernel.errors import InvalidInput
from .._kernel.reading import reader
from .._kernel.schema import Range
from ._board import Board, Route
from ._cards import CARDS, SLOTS, spread, to_hand, to_payment
from ._map_rules import MOST_OF_A_CARD
from ._options import check_first_seat, filled_in
from ._position import TURN_LIMIT, Player, Position, Tunnel
from ._rules import close_claims, is_open, picks
from ._shapes import Card, Options, Phase, ShownEvent, TunnelOutcome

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
    last_move: ShownEvent | None


class _Extras(TypedDict, total=False):
    drawn: Card
    unseen_discards: Annotated[int, Range(0, len(CARDS) * MOST_OF_A_CARD)]


_read_stored, _read_extras = reader(_Stored), reader(_Extras)


def write(position: Position) -> dict[str, Any]:
    stored: _Stored = {
        "seed": position.seed,
        "players": [
            {
                "hand": "".join([_LETTER_OF[card] * count for card, count in hand.items()]),
                "tickets": list(player.tickets),
                "offered": list(player.offered),
            }
            for player, hand in zip(position.players, position.hands, strict=True)
        ],
        "deck": _letters(position.deck),
        "discards": _letters(position.discards),
        "face_up": _letters(position.face_up),
        "shuffles": position.shuffles,
        "ticket_pile": list(position.ticket_pile),
        "routes": position.routes.copy(),
        "stations": position.stations.copy(),
        "phase": position.phase,
        "turn": position.turn,
        "turns_left": position.turns_left,
        "passes": position.passes,
        "tunnel": None if position.tunnel is None else _write_tunnel(position.tunnel),
        "last_move": position.last_event(),
    }
    return cast(dict[str, Any], stored)


def write_extras(position: Position) -> dict[str, Any]:
    extras = {"drawn": position.drawn, "unseen_discards": position.unseen_discards}
    return {name: value for name, value in extras.items() if value}


def _write_tunnel(tunnel: Tunnel) -> _StoredTunnel:
    return {
        "seat": tunnel.seat,
        "route": tunnel.route,
        "cards": _letters(spread(tunnel.cards)),
        "turned": _letters(tunnel.turned),
        "outcome": tunnel.outcome,
    }


def _letters(cards: Iterable[Card | None]) -> str:
    return "".join(map(_LETTER_OF.__getitem__, cards))


def read(board: Board, saved: Saved) -> Position:
    """Open a stored position. Whatever this accepts can be played to its end."""
    given = {"first_seat": 0} | saved.options  # A snapshot need not say that seat 0 started.
    if given.keys() != Options.__required_keys__:
        raise InvalidInput("/options", "A snapshot must give every option.")
    options = filled_in(given)
    check_first_seat(options, saved.seats)
    stored, extras = _read_stored(saved.state, "/state"), _read_extras(saved.extras, "/extras")
    if len(stored["players"]) != saved.seats:
        _damaged("it is for another number of seats")
    _check_cards(board, stored)
    position = _read_position(board, options, stored, extras)
    if event := stored["last_move"]:
        position.actor, position.action = event["seat"], event["action"]
        position.effects = event["effects"]
    _place_pieces(position, stored)
    _check_tickets(position)
    _check_tunnel(position)
    _check_progress(position)
    position.to_act = position.seats_due()
    return position


def _damaged(reason: str) -> NoReturn:
    raise InvalidInput("/state", f"The snapshot's state is damaged: {reason}.")


def _check_cards(board: Board, stored: _Stored) -> None:
    piles = [stored["deck"], stored["discards"], stored["face_up"].replace(_EMPTY_SLOT, "")]
    piles += [player["hand"] for player in stored["players"]]
    if (tunnel := stored["tunnel"]) and tunnel["outcome"] == "pending":
        piles += [tunnel["cards"], tunnel["turned"]]
    letters = "".join(piles)
    counts = {card: letters.count(letter) for letter, card in _CARD_OF.items() if letter in letters}
    whole = counts == board.rules["deck"] and len(letters) == len(board.deck)
    if not whole or len(stored["face_up"]) != SLOTS:
        _damaged("its train cards are not one whole deck")


def _cards(letters: str) -> tuple[Card, ...]:
    return tuple(map(_CARD_OF.__getitem__, letters))


def _read_position(board: Board, options: Options, stored: _Stored, extras: _Extras) -> Position:
    """The position with nothing yet on the board."""
    stored["seed"].encode()  # A later shuffle would fail on a lone surrogate.
    players = stored["players"]
    return Position(
        board=board,
        seed=stored["seed"],
        options=options,
        players=[
            Player(options["trains"], tuple(player["tickets"]), tuple(player["offered"]))
            for player in players
        ],
        hands=[
            {card: player["hand"].count(letter) for letter, card in _CARD_OF.items()}
            for player in players
        ],
        deck=_cards(stored["deck"]),
        discards=_cards(stored["discards"]),
        face_up=tuple(map(_CARD_OF.get, stored["face_up"])),
        shuffles=stored["shuffles"],
        ticket_pile=tuple(stored["ticket_pile"]),
        closed=(0,) * len(players),
        to_act=(),
        unseen_discards=min(extras.get("unseen_discards", 0), len(stored["discards"])),
        phase=stored["phase"],
        turn=stored["turn"],
        turns_left=stored["turns_left"],
        passes=stored["passes"],
        tunnel=None if stored["tunnel"] is None else _read_tunnel(stored["tunnel"]),
        drawn=extras.get("drawn"),
    )


def _read_tunnel(stored: _StoredTunnel) -> Tunnel:
    cards, turned = to_payment(to_hand(_cards(stored["cards"]))), _cards(stored["turned"])
    return Tunnel(stored["seat"], stored["route"], cards, turned, stored["outcome"])


def _place_pieces(position: Position, stored: _Stored) -> None:
    seats = len(position.players)
    held: list[list[Route]] = [[] for _ in range(seats)]
    for name, seat in stored["routes"].items():
        route = position.board.routes.get(name)
        if not route or not 0 <= seat < seats:
            _damaged("a route could not have been claimed")
        if route.twin and not is_open(route, position.routes, seat, seats):
            _damaged("both tracks of a double route could not have been claimed")
        position.routes[route.id] = seat
        held[seat].append(route)
    close_claims(position, chain(*held))
    for city, seat in stored["stations"].items():
        if city not in position.board.cities or not 0 <= seat < seats:
            _damaged("a station could not have been built")
        position.stations[city] = seat
    builders, stations = list(position.stations.values()), len(position.board.station_prices)
    for seat, player in enumerate(position.players):
        player = player.with_routes(held[seat])
        position.players[seat] = player._replace(stations=stations - builders.count(seat))
    if any(player.trains < 0 or player.stations < 0 for player in position.players):
        _damaged("a seat has placed more pieces than it had")


def _check_tickets(position: Position) -> None:
    board, tickets = position.board, list(position.ticket_pile)
    for player in position.players:
        tickets += player.tickets + player.offered
    if len(board.tickets.keys() & tickets) != len(tickets):
        _damaged("a ticket is unknown or is in two places")
    long_in_pile = any(board.tickets[ticket].long for ticket in position.ticket_pile)
    if long_in_pile and not board.rules["opening_returns"]:
        _damaged("a long ticket is in the pile")
    offers = {seat: len(p.offered) for seat, p in enumerate(position.players) if p.offered}
    if position.phase == "opening":
        sound = set(offers.values()) == {board.opening_offer}
    elif position.phase == "tickets":
        sizes = range(2, position.options["tickets_drawn"] + 1)
        sound = len(offers) == 1 and offers.get(position.turn_seat) in sizes
    else:
        sound = not offers
    if not sound:
        _damaged("the tickets on offer do not fit the phase")


def _check_tunnel(position: Position) -> None:
    tunnel = position.tunnel
    if (tunnel is not None and tunnel.outcome == "pending") != (position.phase == "tunnel"):
        _damaged("the tunnel attempt does not fit the phase")
    if tunnel is None:
        return
    route = position.board.routes.get(tunnel.route)
    if not (
        route
        and route.tunnel
        and tunnel.cards in route.price.payments
        and len(tunnel.turned) <= position.board.rules["tunnel_cards"]
        and 0 <= tunnel.seat < len(position.players)
    ):
        _damaged("the tunnel could not have been attempted")
    if tunnel.outcome == "pending" and (
        tunnel.seat != position.turn_seat
        or not tunnel.extra
        or not is_open(route, position.routes, tunnel.seat, len(position.players))
        or position.players[tunnel.seat].trains < route.length
    ):
        _damaged("the tunnel could not be waiting to be settled")


def _check_progress(position: Position) -> None:
    seats = len(position.players)
    if not (
        0 <= position.turn <= TURN_LIMIT
        and (position.turn == 0) == (position.phase == "opening")
        and 0 <= position.passes <= seats
        and 0 <= (position.turns_left or 0) <= seats
        and 0 <= position.shuffles < 2**53
        and 0 <= (position.actor or 0) < seats
    ):
        _damaged("a count is out of range")
    # The turn limit is an ending during the last turn too. The others come only after it.
    if position.ending != "turn_limit" and bool(position.ending) != (position.phase == "finished"):
        _damaged("the end of the game does not fit the phase")
    if position.phase == "second_pick" and not picks(position):
        _damaged("a second card is due and there is none")
