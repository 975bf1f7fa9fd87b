"""The expert's judgement, as numbers. Values are in points and times in turns."""

from typing import NamedTuple


class Weights(NamedTuple):
    # Collecting cards
    one_color: float = 0.9  # how much slower it is to collect many cards of one colour
    tunnel_turns: float = 0.25  # lost to failed attempts, for each tunnel
    spare_card: float = 0.5  # the share of the spare cards that will find a use
    # The end of the game
    rival_turn: float = 3.0  # what one more turn gives the rivals
    rival_pace: float = 0.75  # their turns for each train
    rival_cards: float = 0.3  # the turns that each card in their hand saves them
    doubt: float = 0.12  # how vague the end is, for each turn that it is away
    # Trains that no plan uses yet
    filler_points: float = 1.35
    filler_claims: float = 0.33
    filler_draws: float = 0.58
    filler_path: float = 0.35
    # The longest path
    path_stake: float = 18.0
    rival_path: float = 0.5  # the share of a rival's trains that lengthen its path
    # Routes that others may take first
    ticket_route_risk: float = 0.6
    other_route_risk: float = 0.15
    contested: float = 1.0  # more risk, for each end of the route that a rival has reached
    ticket_safety: float = 0.01  # the chance of losing the tickets, for each route that they lack
    # Tickets and blocking
    ticket_draw: float = -1.0
    ticket_crowding: float = 0.5  # how much of the plan's other gains a new ticket displaces
    block: float = 3.0
    blind_draw: float = 0.0
