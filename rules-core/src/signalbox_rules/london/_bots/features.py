"""What the network is told about a position, and the exact score so far."""

from typing import NamedTuple

import numpy as np

from .. import _scoring as scoring
from .._cards import ROUNDS
from . import tables
from .positions import NO_POWER, district_counts
from .tables import Array, members

STAGES = ROUNDS * 5  # the network has an output for each round and underground cards left

_TOURIST = np.array(scoring.TOURIST_POINTS, dtype=np.float32)
_TOURIST_GAIN = np.diff(_TOURIST, append=_TOURIST[-1]).astype(np.uint8)
_TARGETS = np.array([goal.target for goal in scoring.OBJECTIVES.values()])
# What a station gains with its first, second, third and fourth line.
_SHARING_GAIN = np.diff([0, 0, *scoring.INTERCHANGE_POINTS.values()]).tolist()
_BY_SYMBOL = np.array([np.flatnonzero(row) for row in members(tables.ANSWERS[: tables.ANY])])
_IS_TOURIST = tables.IS_TOURIST.astype(np.uint8)
_ONES = np.ones(len(tables.STATIONS), dtype=np.float32)
_UNIT = 4  # inputs are whole numbers of quarters, which makes them cheap to build and to keep


class Described(NamedTuple):
    inputs: Array
    stage: Array
    score: Array  # with the circle that the line will get


def _one_hot(values: Array, size: int) -> Array:
    """Values beyond the last place share it."""
    return np.eye(size, dtype=np.uint8).take(np.minimum(values, size - 1).astype(np.intp), axis=0)


def _reach(positions: Array, starts: Array) -> Array:
    """The new stations that a free section joins to one of `starts`."""
    joined = np.bitwise_or.reduce(positions["links"] * starts, axis=1)
    return members(joined & ~(positions["line"] | positions["ends"]))


def _progress(positions: Array, shared: Array, sizes: Array) -> tuple[Array, Array]:
    """How much each objective still lacks, and the districts that no line has reached."""
    reached = shared[:, 0].astype(np.float32)
    by_district = reached @ tables.IN_DISTRICT
    progress = {
        "eight_interchanges": sizes[:, 1],
        "all_districts": np.count_nonzero(by_district, axis=1),
        "all_tourist_sites": reached @ tables.IS_TOURIST,
        "all_center_stations": by_district[:, tables.CENTER],
        "six_thames_crossings": positions["thames"],
    }
    done = np.stack([progress[objective] for objective in scoring.OBJECTIVES], axis=1)
    return np.maximum(_TARGETS - done, 0), by_district == 0


def _gains(counts: Array, districts: Array, most: Array, shared: Array, visits: Array) -> Array:
    """About what each station would add to the score if the line reached it next."""
    leads = counts == counts.max(axis=1, keepdims=True)
    by_district = (counts == 0) * most[:, None] + leads * districts[:, None].astype(np.float32)
    gains: Array = by_district.astype(np.uint8).take(tables.DISTRICT_OF, axis=1)
    for lines in range(1, 4):
        gains += shared[:, lines - 1] * np.uint8(_SHARING_GAIN[lines] - _SHARING_GAIN[lines - 1])
    gains += _TOURIST_GAIN[visits][:, None] * _IS_TOURIST + np.uint8(1)
    return gains


def _outlook(gains: Array, cards: Array) -> list[Array]:
    """The best gain for each symbol, alone and where a card for it is left."""
    best = np.ascontiguousarray(gains.T)[_BY_SYMBOL].max(axis=1)
    best = np.vstack([best, best.max(axis=0)]).T
    return [best, best[:, tables.CARD_SYMBOL] * cards]


def describe(positions: Array) -> Described:
    size, cards = len(positions), positions["cards"]
    line, ends = members(positions["line"]), members(positions["ends"])
    shared = members(positions["shared"])
    sizes = shared.astype(np.float32) @ _ONES
    counts, districts, most = district_counts(positions)
    visits = np.minimum(positions["visits"], len(_TOURIST) - 1)
    lacking, unreached = _progress(positions, shared, sizes)
    in_play = positions["objectives"]
    score = (
        positions["banked"]
        + districts * most
        + scoring.THAMES_POINTS * positions["thames"]
        + _TOURIST[visits]
        + sizes @ _SHARING_GAIN
        + scoring.OBJECTIVE_POINTS * (in_play & (lacking == 0)).sum(axis=1)
    )

    gains = _gains(counts, districts, most, shared, visits)
    near = _reach(positions, ends)
    near_gains, far_gains = near * gains, _reach(positions, near) * gains
    underground = cards[:, tables.IS_UNDERGROUND].sum(axis=1)
    powers = _one_hot(positions["powers"], NO_POWER + 1)[:, :, :NO_POWER]
    pencils = _one_hot(positions["pencils"], ROUNDS + 1)[:, :, :ROUNDS]
    facts = [
        line,
        ends,
        near,
        *shared[:, :3].swapaxes(0, 1),
        np.unpackbits(positions["sections"], axis=1, count=tables.SECTION_COUNT),
        cards,
        _one_hot(underground, 6),
        _one_hot(cards.sum(axis=1), 12),
        _one_hot(positions["turn"], 3),
        _one_hot(positions["round"], ROUNDS),
        pencils[:, 0],
        pencils[:, 1],
        pencils[:, 1] | pencils[:, 2] | pencils[:, 3],
        powers[:, 0],
        powers[:, 1] | powers[:, 2] | powers[:, 3],
        counts > 0,
        _one_hot(districts, 10),
        _one_hot(most, 9),
        _one_hot(visits, len(_TOURIST)),
        (_one_hot(lacking, 7)[:, :, 1:] * in_play[:, :, None]).reshape(size, -1),
        in_play,
        unreached & in_play[:, list(scoring.OBJECTIVES).index("all_districts"), None],
    ]
    amounts = [
        near_gains,
        far_gains,
        *_outlook(near_gains, cards),
        *_outlook(far_gains, cards),
        counts.astype(np.uint8) * np.uint8(2),
    ]
    inputs = np.hstack([np.hstack(facts) * np.uint8(_UNIT), *amounts])
    stage = np.minimum(positions["round"], ROUNDS - 1) * 5 + underground - 1
    return Described(inputs, stage, score.astype(np.float32))
