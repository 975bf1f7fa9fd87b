"""The webhooks. The docstring of each one's `data` says when it is sent."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from .games import ForfeitReason, Mover, Outcome
from .parts import Effect, PublicAction, Time


class WebhookSeat(TypedDict):
    """A seat."""

    name: str | None
    bot: str | None
    external_id: str | None
    score: int
    forfeited: ForfeitReason | None
    left: bool


class WebhookAction(TypedDict):
    """An action, as its event shows it to everyone."""

    seat: int
    action: PublicAction
    by: Mover
    effects: Sequence[Effect]


class WebhookData(TypedDict):
    """What every webhook says."""

    game_id: str
    ruleset: str
    version: int
    metadata: Mapping[str, str]
    rematch_of: str | None
    "The game of which this one is a rematch."


class GameStartedData(WebhookData):
    """Every seat is ready."""

    seats: Sequence[WebhookSeat]


class GameFinishedData(WebhookData):
    """The game has ended."""

    seats: Sequence[WebhookSeat]
    winners: Sequence[int]
    outcome: Outcome


class SeatData(WebhookData):
    """Something has happened to a seat."""

    seat: int
    name: str | None
    external_id: str | None


class SeatInvitedData(SeatData):
    """A new game waits for this seat to accept."""


class SeatToActData(SeatData):
    """A turn has opened for a human seat."""

    deadline: Time | None
    actions: Sequence[WebhookAction]
    "Those since the seat last acted, oldest first. At most the latest 50."


class SeatTimeLowData(SeatData):
    """A seat has only `remind_seconds` left."""

    deadline: Time | None


class SeatTimedOutData(SeatData):
    """A seat's time ran out, and the stand-in played its turn."""

    timeouts_in_a_row: int


class SeatJoinedData(SeatData):
    """Someone has taken an open seat, or accepted an invitation."""


class SeatLeftData(SeatData):
    """A player has left, declined, or been replaced by a bot."""


class SeatForfeitedData(SeatData):
    """A seat has resigned or run out of time."""

    reason: ForfeitReason


class RematchOfferedData(WebhookData):
    """A rematch of this game has been asked for."""

    seat: int | None
    "Who asked. Null for the host."
    name: str | None
    external_id: str | None
    rematch_id: str


class Webhook(TypedDict):
    """The body of a webhook."""

    type: str
    timestamp: Time
    data: WebhookData


WEBHOOKS: dict[str, type[WebhookData]] = {
    "game.started": GameStartedData,
    "seat.to_act": SeatToActData,
    "seat.time_low": SeatTimeLowData,
    "seat.timed_out": SeatTimedOutData,
    "game.finished": GameFinishedData,
    "seat.invited": SeatInvitedData,
    "seat.joined": SeatJoinedData,
    "seat.left": SeatLeftData,
    "seat.forfeited": SeatForfeitedData,
    "rematch.offered": RematchOfferedData,
}
