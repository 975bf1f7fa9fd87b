"""Events: what everyone may know of the log's entries. Their types follow from the entries'."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired, Union

from typing_extensions import TypeAliasType, TypedDict

from ..clock import rfc3339
from ..shapes.games import Game
from ..shapes.parts import About, Effect, PrivateEffect, Time
from .entries import KINDS, Entry
from .entries.base import SeatEntry


class GameStarted(TypedDict):
    """The last seat is ready."""

    type: Literal["game_started"]


EventEffect = TypeAliasType("EventEffect", Effect | GameStarted)
_PRIVATE = About("What it showed to the token's seat alone. Absent without a seat's token.")


def _event_type(kind: type[Entry]) -> Any:
    """For `seat_left`, a TypedDict named `SeatLeftEvent`."""
    fields: dict[str, Any] = {
        "version": int,
        "at": Time,
        "effects": Sequence[EventEffect],
        "private_effects": NotRequired[Annotated[Sequence[PrivateEffect], _PRIVATE]],
        "seat": int if issubclass(kind, SeatEntry) else int | None,
        "type": Literal[kind.type],
    }
    for name, shown in kind.shows.items():
        fields[name] = Annotated[str if shown.if_none else shown.type, About(shown.about)]
    made = TypedDict(f"{kind.type.title().replace('_', '')}Event", fields)  # type: ignore[misc]
    made.__doc__ = kind.__doc__
    return made


if TYPE_CHECKING:
    Event = dict[str, Any]
else:
    Event = TypeAliasType("Event", Union[*map(_event_type, KINDS.values())])


def to_event(entry: Entry, version: int) -> Event:
    event = {"version": version, "at": rfc3339(entry.at), "type": entry.type, "seat": entry.seat}
    for name, shown in entry.shows.items():
        value = getattr(entry, shown.field)
        event[name] = shown.if_none if value is None else value
    return event | {"effects": entry.effects}


class EventPage(TypedDict):
    """A page of events."""

    events: Sequence[Event]
    next: int | None
    "The `after` of the next page. Null on the last."


class GameMessage(TypedDict):
    """One message of a game's stream."""

    game: Game
    events: Sequence[Event]
    "Those since the last message."
    behind: NotRequired[bool]
    "True if more events follow at once. Then `game` is as of the last one here."
