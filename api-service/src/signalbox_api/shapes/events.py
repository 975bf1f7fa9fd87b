"""Events, and the replies that hold them."""

from collections.abc import Sequence
from typing import Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from .games import ForfeitReason, Game, Mover
from .parts import Effect, PrivateEffect, PublicAction, Time


class GameStarted(TypedDict):
    """The last seat is ready."""

    type: Literal["game_started"]


EventEffect = TypeAliasType("EventEffect", Effect | GameStarted)


class _Event(TypedDict):
    version: int
    at: Time
    effects: Sequence[EventEffect]
    private_effects: NotRequired[Sequence[PrivateEffect]]
    "What it showed to the token's seat alone. Absent without a seat's token."


class _SeatEvent(_Event):
    seat: int


class _TableEvent(_Event):
    seat: int | None


class ActionEvent(_SeatEvent):
    """A seat acted."""

    type: Literal["action"]
    action: PublicAction
    by: Mover


class SeatJoinedEvent(_SeatEvent):
    """Someone took an open seat."""

    type: Literal["seat_joined"]
    name: str


class SeatLeftEvent(_SeatEvent):
    """A seat was given up."""

    type: Literal["seat_left"]
    bot: str | None
    "The bot that took over. Null if the seat opened."


class SeatReadyEvent(_SeatEvent):
    """A seat accepted its invitation, or asked for this rematch."""

    type: Literal["seat_ready"]


class TokenReplacedEvent(_SeatEvent):
    """A seat got a new token."""

    type: Literal["token_replaced"]


class InviteReplacedEvent(_TableEvent):
    """The host made a new invite."""

    type: Literal["invite_replaced"]


class RematchOfferedEvent(_TableEvent):
    """The first request for a rematch."""

    type: Literal["rematch_offered"]
    rematch_id: str


class BotSeatedEvent(_SeatEvent):
    """A bot filled a seat that was open or not ready."""

    type: Literal["bot_seated"]
    bot: str


class SeatRenamedEvent(_SeatEvent):
    """A seat has a new name."""

    type: Literal["seat_renamed"]
    name: str


class SeatForgottenEvent(_SeatEvent):
    """Names and external ids were erased from this seat, in earlier events too."""

    type: Literal["seat_forgotten"]
    former: bool
    "Only someone who had the seat earlier was erased."


class SeatForfeitedEvent(_SeatEvent):
    """A seat is out of the game."""

    type: Literal["seat_forfeited"]
    reason: ForfeitReason


class TokenAddedEvent(_SeatEvent):
    """A seat got a token for a further device."""

    type: Literal["token_added"]


class TimeAddedEvent(_SeatEvent):
    """The host gave a seat more time."""

    type: Literal["time_added"]
    seconds: int


class ClockPausedEvent(_TableEvent):
    """The host stopped the clocks."""

    type: Literal["clock_paused"]


class ClockResumedEvent(_TableEvent):
    """The host started the clocks again."""

    type: Literal["clock_resumed"]


class GameAbortedEvent(_TableEvent):
    """The host ended the game without ranks."""

    type: Literal["game_aborted"]


Event = TypeAliasType(
    "Event",
    ActionEvent
    | SeatJoinedEvent
    | SeatLeftEvent
    | SeatReadyEvent
    | TokenReplacedEvent
    | InviteReplacedEvent
    | RematchOfferedEvent
    | BotSeatedEvent
    | SeatRenamedEvent
    | SeatForgottenEvent
    | SeatForfeitedEvent
    | TokenAddedEvent
    | TimeAddedEvent
    | ClockPausedEvent
    | ClockResumedEvent
    | GameAbortedEvent,
)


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
