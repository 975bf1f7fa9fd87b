"""The setup, the deal, and dealing again what a seat cannot see."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, islice
from typing import Annotated, Any, TypedDict, TypeVar

from .._kernel.errors import InvalidInput, quote
from .._kernel.schema import Size
from .._kernel.shuffle import shuffle
from ._actions import BoardId
from ._board import Board
from ._cards import CARDS, SLOTS, spread, to_hand
from ._deck import draw, fill_slots
from ._options import check_first_seat, filled_in
from ._position import Player, Position
from ._shapes import Card

_Item = TypeVar("_Item", bound=str)


def setup_shape(board: Board) -> Any:
    """A list may be as long as its pile, and that depends on the board."""

    class Setup(TypedDict, total=False):
        train_cards: Annotated[
            list[Card],
            Size(0, len(board.deck)),
            "The top of the deck: each seat's hand in turn, the face-up cards, and so on.",
        ]
        tickets: Annotated[
            list[BoardId],
            Size(0, len(board.regular_tickets), unique=True),
            "The top of the regular tickets. Each seat in turn takes its opening offer.",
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
    dealt = board.rules["opening_tickets"] * seats
    if regular < dealt or 0 < long < seats:
        needs = f"{dealt} regular tickets and {seats} long ones (or none)"
        has = f"the board has {regular} and {long}. Add tickets, or lower max_seats"
        raise InvalidInput("/board/tickets", f"{seats} seats need {needs}, and {has}.")


def check_cards_suffice(board: Board, seats: int, each: int, pointer: str) -> None:
    if seats * each + SLOTS > len(board.deck):
        needs = f"{each} for each of {seats} seats and {SLOTS} face up"
        detail = f"The deck has {len(board.deck)} cards, too few to deal {needs}."
        raise InvalidInput(f"{pointer}/starting_cards", detail)


def deal(board: Board, seats: int, seed: str, given: Mapping[str, Any], setup: Any) -> Position:
    options = filled_in({**board.file.get("rules", {}).get("options", {}), **given})
    check_first_seat(options, seats)
    check_cards_suffice(board, seats, options["starting_cards"], "/options")
    each = board.rules["opening_tickets"]
    deck = _stack(shuffle(board.deck, seed, "trains"), setup, "train_cards")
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
        ticket_pile=regular[each * seats :],
        closed=(0,) * seats,
        to_act=tuple(range(seats)),
    )
    for seat in range(seats):
        offered = long[seat : seat + 1] + regular[each * seat :][:each]
        position.players.append(Player(options["trains"], (), offered, len(board.station_prices)))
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
