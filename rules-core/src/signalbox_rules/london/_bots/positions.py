"""Many sheets at once, as one array, with the rules that search and training need.

This is a second, vectorised statement of the rules, and a test holds it to the referee's. It
has no circle action: the free circle at the end of a round is never worse.
"""

from collections.abc import Sequence

import numpy as np

from .._actions import POWERS
from .._board import ALL_STEPS, COLORS, TOURIST_SITES
from .._cards import CARDS, FIRST_SWITCH_TURN, ROUNDS
from .._scoring import OBJECTIVES
from .._shapes import View
from .._sheet import Sheet
from . import tables
from .tables import Array, members

NO_POWER = len(POWERS)
DOUBLE, JOKER, BRANCH, CIRCLE = map(POWERS.index, ("double_section", "joker", "switch", "circle"))

POSITION = np.dtype(
    [
        ("links", "<u8", len(tables.STATIONS)),  # by station, where a free section leads
        ("line", "<u8"),  # the stations of this round's line
        ("ends", "<u8"),
        ("shared", "<u8", 4),  # the stations on at least 1, 2, 3 and 4 lines, this one included
        ("sections", "u1", len(tables.sections(0))),  # the free ones, a bit each
        ("cards", "?", len(CARDS)),  # those not yet flipped
        ("objectives", "?", len(OBJECTIVES)),  # those in play
        ("pencils", "u1", ROUNDS),  # this round's first
        ("powers", "u1", ROUNDS),  # likewise, and NO_POWER once spent
        ("circle", "?"),  # whether the line's best district counts a station more
        ("round", "u1"),  # from 0, and ROUNDS at the end
        ("turn", "u1"),
        ("visits", "u1"),
        ("thames", "u1"),
        ("banked", "<u2"),  # districts × max_stations of the finished lines
    ]
)


def new_games(pencils: Array, powers: Array, objectives: Array) -> Array:
    """Empty sheets before their first card."""
    games = np.zeros(len(pencils), POSITION)
    games["links"], games["sections"] = tables.links(ALL_STEPS), tables.sections(ALL_STEPS)
    games["pencils"], games["powers"], games["objectives"] = pencils, powers, objectives
    _open_round(games)
    return games


def from_sheets(view: View, sheets: Sequence[Sheet]) -> Array:
    """The view's seat at this turn with each of these sheets, its card already flipped."""
    done = view["round"] - 1
    pencils = view["sheets"][view["seat"]]["pencils"][done:]
    powers = [POWERS.index(view["powers"][c]) if view["powers"] else NO_POWER for c in pencils]
    found = np.zeros(len(sheets), POSITION)
    found["cards"] = [card in view["remaining"] for card in CARDS]
    found["objectives"] = [objective in view["objectives"] for objective in OBJECTIVES]
    found["pencils"] = [COLORS.index(color) for color in pencils] + [len(COLORS)] * done
    found["powers"] = powers + [NO_POWER] * done
    found["round"], found["turn"], found["circle"] = done, view["turn"], powers[0] == CIRCLE
    for position, sheet in zip(found, sheets, strict=True):
        line, tally = sheet.line, sheet.tally()
        position["links"] = tables.links(sheet.free)
        position["sections"] = tables.sections(sheet.free)
        position["line"], position["ends"] = line.stations, sum(end.bit for end in line.ends())
        position["shared"] = tally.on_one, tally.on_two, tally.on_three, tally.on_four
        position["visits"], position["thames"] = tally.tourist_visits, tally.thames_crossings
        position["banked"] = sum(s["districts"] * s["max_stations"] for s in sheet.banked.lines)
        if line.power_used:
            position["powers"][0] = NO_POWER
    return found


def answers(positions: Array, card: Array, switch: Array) -> tuple[Array, Array]:
    """Flip a card for each position, after the switch where `switch` is set, and answer it.

    Returns every position that can result, after the index of the one that it came from.
    The indexes are in order and none is missing, as a pass is always possible.
    """
    flipped = positions.copy()
    flipped["cards"][np.arange(len(flipped)), card] = False
    flipped["cards"][:, tables.SWITCH] &= ~switch
    flipped["turn"] += 1
    may_branch = flipped["turn"] >= FIRST_SWITCH_TURN
    symbol, switch, power = tables.CARD_SYMBOL[card], switch & may_branch, flipped["powers"][:, 0]

    widest = np.where(power == JOKER, tables.ANY, symbol)
    row, start, end = _steps(flipped, widest, switch | (may_branch & (power == BRANCH)))
    drawn = _draw(flipped, row, start, end)
    from_end = switch[row] | (flipped["ends"][row] & tables.BIT[start] != 0)
    matches = tables.ANSWERS[symbol[row]] & tables.BIT[end] != 0
    drawn["powers"][~(from_end & matches), 0] = NO_POWER
    parts, origins = [flipped, drawn], [np.arange(len(flipped)), row]

    double = np.flatnonzero(power[row] == DOUBLE)
    if len(double):
        first, origin = drawn[double], row[double]
        asked = np.where(symbol[origin] == tables.ANY, tables.SHOWS[end[double]], symbol[origin])
        row, start, end = _steps(first, asked, switch[origin])
        first["powers"][:, 0] = NO_POWER
        parts.append(_draw(first, row, start, end))
        origins.append(origin[row])

    origin = np.concatenate(origins)
    order = np.argsort(origin, kind="stable")
    return origin[order], settled(_joined(parts).take(order))


def _joined(parts: list[Array]) -> Array:
    # Joining plain bytes is many times faster than joining field by field.
    joined: Array = np.concatenate([part.view(np.uint8) for part in parts]).view(POSITION)
    return joined


def _steps(positions: Array, symbol: Array, branch: Array) -> tuple[Array, Array, Array]:
    """Each step that can be drawn, as its position's index, its start and its end."""
    starts = np.where(branch, positions["line"] | positions["ends"], positions["ends"])
    row, start = np.nonzero(members(starts))
    targets = tables.ANSWERS[symbol] & ~positions["line"]
    pair, end = np.nonzero(members(positions["links"][row, start] & targets[row]))
    return row[pair], start[pair], end


def _draw(positions: Array, row: Array, start: Array, end: Array) -> Array:
    drawn, section = positions.take(row), tables.SECTION[start, end]
    line, ends, shared = drawn["line"], drawn["ends"], drawn["shared"]
    added = (tables.BIT[start] | tables.BIT[end]) & ~line
    shared[:, 1:] |= shared[:, :-1] & added[:, None]
    shared[:, 0] |= added
    drawn["ends"] = ends & ~(tables.BIT[start] & line) | added
    drawn["line"] |= added
    drawn["links"] &= tables.SPARED_LINKS[section]
    drawn["sections"] &= tables.SPARED_SECTIONS[section]
    drawn["thames"] += tables.THAMES[section]
    drawn["visits"] += added & np.uint64(TOURIST_SITES) != 0  # no departure is a tourist site
    return drawn


def district_counts(positions: Array) -> tuple[Array, Array, Array]:
    """The line's stations by district, its `districts` and its `max_stations`."""
    counts = tables.IN_DISTRICT.T @ members(positions["line"]).T.astype(np.float32)
    return counts.T, np.count_nonzero(counts, axis=0), counts.max(axis=0) + positions["circle"]


def settled(positions: Array) -> Array:
    """Move each position whose round is over on to the next round, in place."""
    over = np.flatnonzero(~positions["cards"][:, tables.IS_UNDERGROUND].any(axis=1))
    if len(over):
        ended = positions.take(over)
        _, districts, most = district_counts(ended)
        ended["banked"] += (districts * most).astype(np.uint16)
        ended["round"] += 1
        for field, nothing in (("pencils", len(COLORS)), ("powers", NO_POWER)):
            ended[field][:, :-1] = ended[field][:, 1:]
            ended[field][:, -1] = nothing
        _open_round(ended)
        positions[over] = ended
    return positions


def _open_round(positions: Array) -> None:
    positions["line"], positions["turn"], positions["cards"] = 0, 0, True
    positions["ends"] = tables.DEPARTURE[positions["pencils"][:, 0]]
    positions["circle"] = positions["powers"][:, 0] == CIRCLE
