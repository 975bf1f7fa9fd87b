"""The expert's judgement, as numbers. Values are in points and times in turns.

They were tuned together by bench/europe_tune.py, so none is a measurement on its own.
"""

from typing import NamedTuple


class Weights(NamedTuple):
    # Collecting cards
    one_color: float = 0.909  # how much slower it is to collect many cards of one colour
    tunnel_turns: float = 0.235  # lost to failed attempts, for each tunnel
    spare_card: float = 0.727  # the share of the spare cards that will find a use
    # The end of the game
    rival_turn: float = 6.18  # what one more turn gives the rivals
    rival_pace: float = 1.08  # their turns for each train
    rival_cards: float = 0.353  # the turns that each card in their hand saves them
    doubt: float = 0.107  # how vague the end is, for each turn that it is away
    # For each train that no plan uses yet: its points, its turns, and the path that it adds
    filler_points: float = 1.03
    filler_claims: float = 0.29
    filler_draws: float = 0.673
    filler_path: float = 0.303
    # The longest path
    path_stake: float = 14.5
    rival_path: float = 0.214  # the share of a rival's trains that lengthen its path
    # Routes that others may take first
    ticket_route_risk: float = 0.604
    other_route_risk: float = 0.0884
    contested: float = 0.957  # more risk, for each end of the route that a rival has reached
    ticket_safety: float = 0.00442  # the chance of losing the tickets, for each route they lack
    # Tickets and blocking
    ticket_draw: float = -2.54  # added to the estimated gain of drawing tickets
    ticket_crowding: float = 0.709  # how much of the plan's other gains a new ticket displaces
    block: float = 4.26  # for a route that would join two networks of a rival
    blind_draw: float = 0.069  # added to the gain of a card from the deck
