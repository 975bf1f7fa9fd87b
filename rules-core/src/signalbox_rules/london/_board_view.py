"""The board as a frontend gets it: the map, the score tables, and words for the extras."""

from typing import cast

from . import _scoring as scoring
from ._board import COLORS, DISTRICTS, board_facts
from ._cards import CARDS
from ._shapes import Board, Objective, Power

_OBJECTIVES: dict[Objective, tuple[str, str]] = {
    "eight_interchanges": ("Eight interchanges", "Have at least 8 stations on two or more lines."),
    "all_districts": ("All districts", "Have a station in each of the 13 districts."),
    "all_tourist_sites": ("All tourist sites", "Reach each of the 5 tourist sites."),
    "all_center_stations": ("All central stations", "Reach all 9 stations of the middle district."),
    "six_thames_crossings": ("Six Thames crossings", "Draw at least 6 sections under the Thames."),
}
_POWERS: dict[Power, tuple[str, str]] = {
    "double_section": ("Double section", "Draw two sections to the same symbol for one card."),
    "joker": ("Joker", "Treat one card as a joker, which leads to any station."),
    "switch": ("Switch", "From turn 3 on, start one section at any station of the line."),
    "circle": ("Circle", "Count one station of the line twice in its district."),
}


def board() -> Board:
    facts = cast(Board, board_facts())
    return {
        **facts,
        "districts": list(DISTRICTS),
        "colors": list(COLORS),
        "cards": list(CARDS),
        "scoring": {
            "thames_crossing": scoring.THAMES_POINTS,
            "tourist_visits": list(scoring.TOURIST_POINTS),
            "interchanges": scoring.INTERCHANGE_POINTS.copy(),
            "objective": scoring.OBJECTIVE_POINTS,
            "solo_option_penalty": scoring.SOLO_OPTION_PENALTY,
            "solo_ratings": list(scoring.SOLO_RATINGS),
        },
        "objectives": [
            {"id": key, "name": name, "description": text, "target": scoring.OBJECTIVES[key].target}
            for key, (name, text) in _OBJECTIVES.items()
        ],
        "powers": [
            {"id": key, "name": name, "description": text} for key, (name, text) in _POWERS.items()
        ],
    }
