"""The board as arrays. A set of stations is one 64-bit mask."""

from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from .. import _board as board
from .._cards import CARDS, SYMBOL_OF, UNDERGROUND
from .._shapes import AskedSymbol

Array = NDArray[Any]

STATIONS = list(board.STATIONS.values())
SYMBOLS: tuple[AskedSymbol, ...] = get_args(AskedSymbol)
ANY = SYMBOLS.index("any")
SWITCH = CARDS.index("switch")

_INDEX = {station: i for i, station in enumerate(STATIONS)}
_SECTIONS = [step for step in board.STEPS.values() if step.start.bit < step.end.bit]


def masks(values: Any) -> Array:
    return np.array(values, dtype="<u8")


def members(mask: Array, count: int = len(STATIONS)) -> Array:
    """For each mask, a row with 1 for each station in it and 0 for the others."""
    octets = np.ascontiguousarray(mask, dtype="<u8").view(np.uint8)
    return np.unpackbits(octets, bitorder="little").reshape(*mask.shape, 64)[..., :count]


def links(free: int) -> list[int]:
    """For each station, the stations that one of these steps joins it to."""
    joined = [0] * len(STATIONS)
    for step in board.STEPS.values():
        if step.bit & free:
            joined[_INDEX[step.start]] |= step.end.bit
    return joined


def sections(free: int) -> Array:
    """A bit for each section, set if it is among these steps."""
    return np.packbits([bool(step.bit & free) for step in _SECTIONS])


SECTION_COUNT = len(_SECTIONS)
BIT = masks([station.bit for station in STATIONS])
DEPARTURE = masks([*(board.DEPARTURES[color].bit for color in board.COLORS), 0])  # 0: no pencil

# The section between two stations, and what drawing each section leaves free.
SECTION = np.zeros((len(STATIONS), len(STATIONS)), dtype=np.intp)
for _i, _step in enumerate(_SECTIONS):
    SECTION[_INDEX[_step.start], _INDEX[_step.end]] = _i
SECTION += SECTION.T
SPARED_LINKS = masks([links(step.compatible) for step in _SECTIONS])
SPARED_SECTIONS = np.array([sections(step.compatible) for step in _SECTIONS])
THAMES = np.array([step.thames for step in _SECTIONS])

# By symbol, the stations that answer it. By station, the symbol that it asks of a second section.
ANSWERS = masks(
    [
        sum({step.end.bit for step in board.STEPS.values() if step.bit & board.ANSWERING[symbol]})
        for symbol in SYMBOLS
    ]
)
SHOWS = np.array([ANY if s.symbol == "central" else SYMBOLS.index(s.symbol) for s in STATIONS])

CARD_SYMBOL = np.array([SYMBOLS.index(SYMBOL_OF.get(card, "any")) for card in CARDS])
IS_UNDERGROUND = np.array([card in UNDERGROUND for card in CARDS])

IN_DISTRICT = members(masks(list(board.DISTRICTS.values()))).T.astype(np.float32)
DISTRICT_OF = IN_DISTRICT.argmax(axis=1)
CENTER = list(board.DISTRICTS).index("center")
IS_TOURIST = members(masks([board.TOURIST_SITES]))[0].astype(np.float32)
