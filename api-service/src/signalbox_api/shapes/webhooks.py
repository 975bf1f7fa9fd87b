"""The webhooks. The docstring of each one's `data` says when it is sent."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from .parts import Time


class WebhookSeat(TypedDict):
    """A seat."""

    name: str | None
    bot: str | None
    external_id: str | None
    score: int


class WebhookData(TypedDict):
    """What every webhook says."""

    game_id: str
    ruleset: str
    version: int


class GameStartedData(WebhookData):
    """Every seat is ready."""

    seats: Sequence[WebhookSeat]


class SeatToActData(WebhookData):
    """A turn has opened for a human seat."""

    seat: int
    external_id: str | None
    deadline: Time | None


class GameFinishedData(WebhookData):
    """The game has ended."""

    seats: Sequence[WebhookSeat]
    winners: Sequence[int]


class Webhook(TypedDict):
    """The body of a webhook."""

    type: str
    timestamp: Time
    data: WebhookData


WEBHOOKS: dict[str, type[WebhookData]] = {
    "game.started": GameStartedData,
    "seat.to_act": SeatToActData,
    "game.finished": GameFinishedData,
}
