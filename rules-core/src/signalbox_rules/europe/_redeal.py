"""Dealing again all that one seat cannot see. Only counts of the hidden things are read."""

from collections import Counter
from itertools import chain, islice

from .._kernel.shuffle import shuffle
from ._cards import CARDS, spread, to_hand
from ._position import Position
from ._shapes import Card


def redeal(before: Position, seat: int, seed: str) -> Position:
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
