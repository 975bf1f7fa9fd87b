"""The options, the setup, the deal, and dealing again what a seat cannot see."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice
from typing import Annotated, Any, TypedDict, TypeVar, cast

from .._kernel.errors import InvalidInput, quote
from .._kernel.schema import Range, Size
from .._kernel.shuffle import shuffle
from ._actions import BoardId
from ._board import Board
from ._cards import CARDS, FULL_DECK, SLOTS, spread, to_hand
from ._deck import draw, fill_slots
from ._position import Player, Position
from ._shapes import Card, FailedTunnel, Options, Preset

REGULAR_OFFERED = 3

_Item = TypeVar("_Item", bound=str)

PRESETS: dict[Preset, Options] = {
    "house": {
        "preset": "house",
        "trains": 24,
        "starting_cards": 5,
        "tickets_drawn": 1,
        "failed_tunnel": "lose_cards",
        "last_round_trains": 3,
    },
    "published": {
        "preset": "published",
        "trains": 45,
        "starting_cards": 4,
        "tickets_drawn": 3,
        "failed_tunnel": "keep_cards",
        "last_round_trains": 2,
    },
}


class OptionsRequest(TypedDict, total=False):
    preset: Annotated[
        Preset, "Gives every value that is not set. `house`, the default, is a short game."
    ]
    trains: Annotated[int, Range(10, 45), "Each seat's trains."]
    starting_cards: Annotated[int, Range(0, 8), "The cards dealt to each seat."]
    tickets_drawn: Annotated[int, Range(1, 3), "How many tickets `draw_tickets` takes."]
    failed_tunnel: Annotated[FailedTunnel, "What becomes of the payment for an abandoned tunnel."]
    last_round_trains: Annotated[
        int, Range(0, 5), "The last round starts when a seat has this many trains or fewer."
    ]


def setup_shape(board: Board) -> Any:
    """A list may be as long as its pile, and that depends on the board."""

    class Setup(TypedDict, total=False):
        train_cards: Annotated[
            list[Card],
            Size(0, len(FULL_DECK)),
            "The top of the deck: each seat's hand in turn, the face-up cards, and so on.",
        ]
        tickets: Annotated[
            list[BoardId],
            Size(0, len(board.regular_tickets), unique=True),
            "The top of the regular tickets. Each seat in turn is offered three.",
        ]
        long_tickets: Annotated[
            list[BoardId],
            Size(0, len(board.long_tickets), unique=True),
            "The long ticket of each seat in turn.",
        ]

    return Setup


def check_tickets_suffice(board: Board, seats: int) -> None:
    """A map may do without long tickets, but not have too few."""
    regular, long = len(board.regular_tickets), len(board.long_tickets)
    if regular < REGULAR_OFFERED * seats or 0 < long < seats:
        needs = f"{REGULAR_OFFERED * seats} regular tickets and {seats} long ones (or none)"
        has = f"the board has {regular} and {long}. Add tickets, or lower max_seats"
        raise InvalidInput("/board/tickets", f"{seats} seats need {needs}, and {has}.")


def deal(board: Board, seats: int, seed: str, given: OptionsRequest, setup: Any) -> Position:
    options = cast(Options, {**PRESETS[given.get("preset", "house")], **given})
    deck = _stack(shuffle(FULL_DECK, seed, "trains"), setup, "train_cards")
    regular = _stack(shuffle(board.regular_tickets, seed, "tickets"), setup, "tickets")
    long = _stack(shuffle(board.long_tickets, seed, "long_tickets"), setup, "long_tickets")
    position = Position(
        board=board,
        seed=seed,
        options=options,
        players=[],
        hands=[],
        deck=deck,
        discards=(),
        face_up=(None,) * SLOTS,
        ticket_pile=regular[REGULAR_OFFERED * seats :],
        closed=(0,) * seats,
        to_act=tuple(range(seats)),
    )
    for seat in range(seats):
        offered = long[seat : seat + 1] + regular[REGULAR_OFFERED * seat :][:REGULAR_OFFERED]
        position.players.append(Player(options["trains"], offered=offered))
        position.hands.append(to_hand(draw(position, options["starting_cards"])))
    fill_slots(position)
    position.unseen_discards, position.effects = len(position.discards), []
    return position


def _stack(shuffled: list[_Item], setup: dict[str, Any], field: str) -> tuple[_Item, ...]:
    """Put the pinned items on top, each taken from its first place in the shuffle."""
    pinned = setup.get(field, [])
    rest = shuffled.copy()
    for index, item in enumerate(pinned):
        if item not in rest:
            raise InvalidInput(f"/setup/{field}/{index}", _why_not(item, shuffled, field))
        rest.remove(item)
    return (*pinned, *rest)


def _why_not(item: str, shuffled: Sequence[str], field: str) -> str:
    if supply := shuffled.count(item):
        return f"The deck has only {supply} {item} cards."
    kind = "long" if field == "long_tickets" else "regular"
    return f"Must be the id of a {kind} ticket, not {quote(item)}."


def redeal(before: Position, seat: int, seed: str) -> Position:
    """Deal again all that the seat cannot see. Only counts of the hidden things are read."""
    position = before.copy()
    position.seed = seed
    rivals = [rival for rival in range(len(position.players)) if rival != seat]
    _redeal_cards(position, rivals)
    _redeal_tickets(position, rivals if position.phase != "finished" else [])
    return position


def _redeal_cards(position: Position, rivals: list[int]) -> None:
    unseen, actor = position.unseen_discards, position.actor
    # Which cards these are in all follows from what the seat has seen. Where each is does not.
    hidden = Counter(position.deck + position.discards[:unseen])
    for rival in rivals:
        hidden.update(position.hands[rival])
    known = Counter(_just_shown(position) if actor in rivals else ()) & hidden
    pile = sorted((hidden - known).elements(), key=CARDS.index)
    cards = iter(shuffle(pile, position.seed, "redeal/trains"))
    for rival in rivals:
        dealt = chain(known.elements(), cards) if rival == actor else cards
        hand = tuple(islice(dealt, sum(position.hands[rival].values())))
        position.hands[rival] = to_hand(hand)
        if rival == actor and position.drawn:
            position.drawn = hand[-1]
    position.discards = (*islice(cards, unseen), *position.discards[unseen:])
    position.deck = tuple(cards)


def _just_shown(position: Position) -> tuple[Card, ...]:
    """The cards that everyone saw go to a hand in the last event, which a view repeats."""
    for effect in position.effects:
        if effect["type"] == "card_taken":
            return (effect["card"],)
        if effect["type"] == "tunnel_abandoned" and not effect["cards_lost"]:
            return spread(position.attempt.cards)
    return ()


def _redeal_tickets(position: Position, rivals: list[int]) -> None:
    board, players, seed = position.board, position.players, position.seed
    shown = [player for seat, player in enumerate(players) if seat not in rivals]
    seen = {ticket for player in shown for ticket in player.tickets + player.offered}
    regular = shuffle([t for t in board.regular_tickets if t not in seen], seed, "redeal/tickets")
    long = shuffle([t for t in board.long_tickets if t not in seen], seed, "redeal/long_tickets")

    def take(count: int, with_long: bool = False) -> tuple[str, ...]:
        first = [long.pop()] if with_long and count and long else []
        return (*first, *[(regular or long).pop() for _ in range(count - len(first))])

    position.ticket_pile = take(len(position.ticket_pile))
    offers = {r: take(len(players[r].offered), position.phase == "opening") for r in rivals}
    for index, rival in enumerate(rivals):
        # A seat may have kept its one long ticket, and must have if the regular ones run out.
        needed = sum(len(players[later].tickets) for later in rivals[index:])
        kept_long = needed > len(regular) or shuffle([True, False], seed, f"redeal/{rival}")[0]
        tickets = take(len(players[rival].tickets), kept_long)
        players[rival] = players[rival]._replace(tickets=tickets, offered=offers[rival])
