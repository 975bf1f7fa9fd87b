"""Why an action is refused: each code with its facts and its English, in the order of checking."""

from typing import Annotated, Literal

from .._kernel.errors import quote
from .._kernel.refusals import Refusals, Suggestions, did_you_mean, either
from ._shapes import AskedSymbol, Color, Power, Section, StationSymbol

REFUSALS = Refusals()

PowerFault = Literal[
    "powers_off", "second_section", "other_pencil", "already_used", "not_a_section", "too_early"
]
StartFault = Literal["not_the_departure", "not_on_line", "not_an_end"]
OwnColor = Annotated[Color, "The colour of this round's line."]
Asked = Annotated[Section, "The section that was asked for."]


@REFUSALS.add
def unknown_station(
    station: Annotated[str, "The id that was sent."], suggestions: Suggestions
) -> str:
    """An id names no station."""
    advice = did_you_mean(suggestions) or " An id is a column and a row, such as D3."
    return f"There is no station {quote(station)}.{advice}"


@REFUSALS.add
def power_unavailable(
    power: Annotated[Power, "The power that was asked for."],
    reason: PowerFault,
    color: OwnColor,
    pencil_power: Annotated[Power | None, "The power of this round's pencil, if it has one."],
) -> str:
    """The power is not this pencil's, is spent, or cannot be used now."""
    asked, held = _words(power), _words(pencil_power or "")
    return {
        "powers_off": "This game is played without pencil powers.",
        "second_section": "The second section of a double takes no power.",
        "other_pencil": f"The {color} pencil has the {held} power, not {asked}.",
        "already_used": f"The {asked} power has already been used this round.",
        "not_a_section": "The circle power is not used on a section: circle a station instead.",
        "too_early": "The switch power cannot be used on the first two turns of a round.",
    }[reason]


@REFUSALS.add
def wrong_start(
    station: Annotated[str, "Where the section was to start."],
    reason: StartFault,
    color: OwnColor,
    starts: Annotated[list[str], "The stations where a section may start now."],
) -> str:
    """The section does not start at an end of the line or, with a switch, on it."""
    return {
        "not_the_departure": f"The {color} line must start at {either(starts)}, not at {station}.",
        "not_on_line": f"{station} is not on the {color} line, so no branch can start there.",
        "not_an_end": f"{station} is not an end of the {color} line: start at {either(starts)}.",
    }[reason]


@REFUSALS.add
def no_such_section(
    section: Asked,
    between: Annotated[str | None, "The first station on a straight way between the two, if any."],
) -> str:
    """No section can join the two stations."""
    why = f": {between} is in the way" if between else ""
    return f"No section can join {section['from']} and {section['to']}{why}."


@REFUSALS.add
def wrong_symbol(
    station: Annotated[str, "The station reached."],
    symbol: Annotated[StationSymbol, "The symbol that it shows."],
    asked: Annotated[AskedSymbol, "The symbol that it should show."],
    second_section: Annotated[bool, "Whether this is the second section of a double."],
) -> str:
    """The station reached does not show the symbol asked for."""
    asker = "the second section" if second_section else "this card"
    return f"{station} is a {symbol} station, and {asker} needs a {asked}."


@REFUSALS.add
def station_revisited(station: Annotated[str, "The station reached."], color: OwnColor) -> str:
    """The station reached is already on this line."""
    return f"{station} is already on the {color} line."


@REFUSALS.add
def section_taken(section: Asked, color: Annotated[Color, "The line that has it."]) -> str:
    """A line on this sheet already has the section."""
    return f"{_name(section)} is already on the {color} line."


@REFUSALS.add
def section_crosses(
    section: Asked,
    crosses: Annotated[Section, "The first section drawn that is in its way."],
    color: Annotated[Color, "The line that has `crosses`."],
) -> str:
    """The section crosses another on this sheet."""
    return f"{_name(section)} would cross the {color} section {_name(crosses)}."


@REFUSALS.add
def power_not_needed(section: Asked, power: Power) -> str:
    """The section can be drawn without the joker or switch power."""
    return f"{_name(section)} can be drawn without the {power} power, so keep it."


@REFUSALS.add
def not_on_line(
    station: Annotated[str, "The station to circle."],
    color: OwnColor,
    stations: Annotated[list[str], "The line's stations. Empty while it has no section."],
) -> str:
    """The station to circle is not on this round's line."""
    if not stations:
        return f"The {color} line needs a section before a station can be circled."
    return f"{station} is not on the {color} line."


def _name(section: Section) -> str:
    return f"{section['from']}–{section['to']}"


def _words(power: str) -> str:
    return power.replace("_", " ")
