"""The stored form of a position. It must open for ever, so it uses names and never indexes.

    {"pencils": "blue purple green pink",        seat 0's order
     "decks": "CtxSpJjcsPT …",                   a letter for each card, top first
     "objectives": "all_districts six_thames_crossings",
     "powers": "circle joker switch double_section",        in the order of "pencils"
     "round": 2, "turn": 1, "to_act": [0],
     "sheets": [["F8-F5 F5-E4 !E4", "C6-C5 ?"]],            each seat's lines
     "last": [0, {"type": "draw", …}]}                      the last seat and action, or null

A line is its sections in order, then perhaps one mark: `!` for a used power, with the station
if it was the circle, or `?` while the second section of a double is pending. `last` is [] in a
game that was made from a view, which does not tell it.
"""

from functools import lru_cache
from typing import Annotated, Any, NamedTuple, TypedDict, TypeVar

from .._kernel.definition import Saved
from .._kernel.errors import InvalidInput
from .._kernel.reading import reader
from .._kernel.schema import Range, Size
from ._actions import ACTIONS, POWERS, LondonAction
from ._board import COLORS, STATIONS, STEPS
from ._cards import MOST_TURNS, ROUNDS, Deck, Turn, flip
from ._deal import Deal, pass_round
from ._line import Line, new_line
from ._rules import ends_turn, second_symbol
from ._scoring import OBJECTIVES
from ._shapes import Card, Color, Power
from ._sheet import Sheet, new_sheet

T = TypeVar("T", bound=str)

_CARDS: dict[str, Card] = {
    "C": "underground_circle",
    "T": "underground_triangle",
    "S": "underground_square",
    "P": "underground_pentagon",
    "J": "underground_joker",
    "c": "street_circle",
    "t": "street_triangle",
    "s": "street_square",
    "p": "street_pentagon",
    "j": "street_joker",
    "x": "switch",
}
_LETTERS = {card: letter for letter, card in _CARDS.items()}
_SORTED_LETTERS = sorted(_CARDS)
_STEPS = {step.name: step for step in STEPS.values()}


class _State(TypedDict):
    pencils: str
    decks: str
    objectives: str
    powers: str
    round: Annotated[int, Range(1, ROUNDS)]
    turn: Annotated[int, Range(1, MOST_TURNS)]
    to_act: list[int]
    sheets: list[list[str]]
    last: Annotated[list[Any] | None, Size(0, 2)]


_read_state = reader(_State)
_read_seat = reader(int)


class Position(NamedTuple):
    deal: Deal
    turn: Turn
    sheets: tuple[Sheet, ...]
    to_act: tuple[int, ...]
    last: tuple[int, LondonAction] | None


def write(position: Position) -> dict[str, Any]:
    deal, turn, sheets, to_act, last = position
    pencils = deal.pencils[0]
    no_last: list[Any] | None = None if last or _follows_last_action(position) else []
    return {
        "pencils": " ".join(pencils),
        "decks": " ".join(["".join(map(_LETTERS.__getitem__, deck)) for deck in deal.decks]),
        "objectives": " ".join(deal.objectives),
        "powers": " ".join([deal.powers[color] for color in pencils]) if deal.powers else "",
        "round": turn.round,
        "turn": turn.number,
        "to_act": list(to_act),
        "sheets": [_write_sheet(sheet) for sheet in sheets],
        "last": [last[0], last[1].to_json()] if last else no_last,
    }


def _write_sheet(sheet: Sheet) -> list[str]:
    lines = [_write_line(line) for line in sheet.lines]
    if sheet.second_section:
        lines[-1] += " ?"
    return lines


def _write_line(line: Line) -> str:
    words = [step.name for step in line.steps]
    if line.power_used:
        words.append(f"!{line.circled.id}" if line.circled else "!")
    return " ".join(words)


def read(saved: Saved) -> Position:
    """Raises InvalidInput, or a KeyError for an unknown name, which `load_game` wraps."""
    known = {name: value for name, value in saved.state.items() if name in _State.__annotations__}
    seats, state = saved.seats, _read_state(known, "/state")
    deal = _read_deal(seats, saved.options, state)
    turn = _read_turn(deal, state["round"], state["turn"])
    to_act, stored = state["to_act"], state["sheets"]
    waiting = [seat for seat in range(seats) if seat in to_act]
    _require(to_act == waiting, "to_act")
    _require(bool(waiting) or (turn.following is None and turn.round == ROUNDS), "to_act")
    _require(len(stored) == seats, "sheets")
    sheets = tuple(_read_sheet(deal, turn, seat, lines) for seat, lines in enumerate(stored))
    _require(all(s in waiting for s in range(seats) if sheets[s].second_section), "to_act")
    position = Position(deal, turn, sheets, tuple(waiting), _read_last(seats, state["last"]))
    _require(state["last"] == [] or _follows_last_action(position), "last")
    return position


def _require(sound: object, field: str) -> None:
    if not sound:
        raise _damaged(field)


def _damaged(field: str) -> InvalidInput:
    return InvalidInput(f"/state/{field}", f'The snapshot\'s "{field}" is damaged.')


def _read_names(state: dict[str, Any], field: str, known: tuple[T, ...], count: int) -> list[T]:
    names: list[T] = state[field].split()
    _require(len(names) == len(set(names).intersection(known)) == count, field)
    return names


def _read_deck(letters: str) -> Deck:
    _require(sorted(letters) == _SORTED_LETTERS, "decks")
    return tuple(map(_CARDS.__getitem__, letters))


def _read_deal(seats: int, options: dict[str, Any], state: dict[str, Any]) -> Deal:
    pencils = _read_names(state, "pencils", COLORS, 4)
    decks = [_read_deck(letters) for letters in state["decks"].split()]
    _require(len(decks) == ROUNDS, "decks")
    in_play = 2 if options.get("objectives") else 0
    objectives = _read_names(state, "objectives", tuple(OBJECTIVES), in_play)
    powers = _read_names(state, "powers", POWERS, 4 if options.get("powers") else 0)
    by_color = dict(zip(pencils, powers, strict=False))
    dealt = {color: by_color[color] for color in COLORS} if powers else {}
    return Deal(tuple(range(seats)), pass_round(pencils, seats), decks, tuple(objectives), dealt)


def _read_turn(deal: Deal, round_: int, number: int) -> Turn:
    try:
        return flip(deal.decks[round_ - 1], round_, number)
    except ValueError:
        raise _damaged("turn") from None


def _read_sheet(deal: Deal, turn: Turn, seat: int, lines: list[str]) -> Sheet:
    _require(len(lines) == turn.round, "sheets")
    pencils = tuple([(color, deal.powers.get(color)) for color in deal.pencils[seat]])
    text = lines[-1].removesuffix(" ?")
    sheet = _read_line(_at_round_start(pencils, tuple(lines[:-1])), text)
    line, doubles = sheet.line, sheet.line.power == "double_section"
    _require(len(line.steps) <= turn.number + doubles, "sheets")
    if text == lines[-1]:
        return sheet
    _require(doubles and line.steps and not line.power_used, "sheets")
    return sheet.with_line(line, second_symbol(turn.symbol, line.steps[-1]))


@lru_cache(maxsize=1024)
def _at_round_start(
    pencils: tuple[tuple[Color, Power | None], ...], finished: tuple[str, ...]
) -> Sheet:
    """Cached, so that a server which opens a game for each action pays for old rounds only once."""
    empty = new_line(*pencils[len(finished)])
    if not finished:
        return new_sheet(empty)
    return _read_line(_at_round_start(pencils, finished[:-1]), finished[-1]).next_round(empty)


@lru_cache(maxsize=1024)  # An action changes one sheet, and leaves the others as they were.
def _read_line(sheet: Sheet, text: str) -> Sheet:
    sections, power_used, station = text.partition("!")
    for name in sections.split():
        step, line = _STEPS[name], sheet.line
        _require(step.bit & line.from_anywhere & line.to_new_stations & sheet.free, "sheets")
        sheet = sheet.with_step(step)
    if not power_used:
        return sheet
    line, circled = sheet.line, STATIONS[station] if station else None
    _require(line.power and line.steps and (line.power == "circle") == bool(circled), "sheets")
    _require(circled is None or circled.bit & line.stations, "sheets")
    return sheet.with_line(line.with_power_used(circled))


def _read_last(seats: int, last: Any) -> tuple[int, LondonAction] | None:
    if not last:
        return None
    seat, action = _read_seat(last[0], "/state/last/0"), ACTIONS.read(last[1], "/state/last/1")
    _require(0 <= seat < seats, "last")
    return seat, action


def _follows_last_action(position: Position) -> bool:
    """Whether the stored action can have led here. Its effects are worked out from the position."""
    _, turn, sheets, to_act, last = position
    opening, all_wait = turn.round == turn.number == 1, len(to_act) == len(sheets)
    if last is None:
        return opening and all_wait
    seat, action = last
    if not ends_turn(action):
        return seat in to_act
    return seat not in to_act or (all_wait and not opening)
