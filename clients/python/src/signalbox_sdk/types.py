"""The shapes of requests and replies. They are plain dicts, and later services may add keys.

What differs between rulesets (states, boards, options, actions, effects) is left as JSON data.
"""

from typing import Any, Literal, NotRequired, TypedDict

__all__ = [
    "Action",
    "CreatedGame",
    "Deal",
    "Event",
    "EventPage",
    "FieldError",
    "Game",
    "GameFilter",
    "GamePage",
    "GameRecord",
    "GameSettings",
    "GameSummary",
    "Health",
    "Hint",
    "JoinedGame",
    "NewSeat",
    "ProblemType",
    "Readiness",
    "RecordedAction",
    "Replay",
    "Result",
    "Ruleset",
    "RulesetSummary",
    "SeatGame",
    "SeatInfo",
    "Status",
    "Tokens",
    "You",
]

Action = dict[str, Any]
Status = Literal["waiting", "playing", "finished"]


class RulesetSummary(TypedDict):
    id: str
    name: str
    rules_version: int
    min_seats: int
    max_seats: int
    bots: list[str]
    options: dict[str, Any]
    default_options: dict[str, Any]


class Ruleset(RulesetSummary):
    board: dict[str, Any]
    refusals: dict[str, str]


class NewSeat(TypedDict, total=False):
    """A player with a `name`, a `bot`, or a seat left `open` for an invite."""

    name: str | None
    external_id: str | None
    bot: str | None
    open: bool | None


class RecordedAction(TypedDict):
    seat: int
    action: Action
    by: NotRequired[str]


class GameSettings(TypedDict, total=False):
    """The optional arguments of `create_game`."""

    options: dict[str, Any] | None
    turn_seconds: int | None
    hints: bool | None
    seed: str | None
    setup: dict[str, Any] | None
    actions: list[RecordedAction] | None
    format: int | None
    rules_version: int | None


class GameFilter(TypedDict, total=False):
    """The optional arguments of `games` and `list_games`."""

    status: Status | None
    external_id: str | None
    to_act: bool | None
    limit: int | None


class SeatInfo(TypedDict):
    name: str | None
    bot: str | None
    open: bool
    joined: bool
    ready: bool
    score: int
    tokens_replaced: int
    external_id: NotRequired[str | None]


class Deal(TypedDict):
    fixed: bool
    seed_sha256: str | None
    seed: str | None


class Result(TypedDict):
    winners: list[int]
    scores: list[dict[str, Any]]


class You(TypedDict):
    seat: int
    decision: int
    legal_actions: list[Action]


class GameSummary(TypedDict):
    id: str
    ruleset: str
    rules_version: int
    options: dict[str, Any]
    status: Status
    version: int
    seats: list[SeatInfo]
    to_act: list[int]
    turn_seconds: int | None
    deadline: str | None
    hints: bool
    created_at: str
    expires_at: str | None
    rematch_id: str | None
    deal: Deal
    result: Result | None


class Game(GameSummary):
    """`state` is None while the game is waiting, and `you` without a seat's token."""

    state: Any
    you: You | None


class SeatGame(GameSummary):
    """A game as a seat sees it."""

    state: Any
    you: You


class GamePage(TypedDict):
    games: list[GameSummary]
    next: str | None


class Tokens(TypedDict):
    host: str
    seats: list[str | None]
    invite: str | None


class CreatedGame(TypedDict):
    game: Game
    tokens: Tokens


class JoinedGame(TypedDict):
    game: SeatGame
    seat: int
    token: str


class Event(TypedDict):
    version: int
    at: str
    type: str
    seat: int | None
    effects: list[dict[str, Any]]
    action: NotRequired[Action]
    by: NotRequired[str]
    name: NotRequired[str]
    bot: NotRequired[str | None]
    rematch_id: NotRequired[str]


class EventPage(TypedDict):
    events: list[Event]
    next: int | None


class Hint(TypedDict):
    action: Action
    value: float


class GameRecord(TypedDict):
    format: int
    rules_version: int
    ruleset: str
    seats: list[NewSeat]
    options: dict[str, Any]
    seed: str
    setup: dict[str, Any] | None
    actions: list[RecordedAction]


class Replay(TypedDict):
    state: Any
    to_act: list[int]
    legal_actions: list[list[Action]]
    result: Result | None


class FieldError(TypedDict):
    pointer: str
    detail: str


class ProblemType(TypedDict):
    code: str
    status: int
    title: str


class Health(TypedDict):
    status: str
    version: str


class Readiness(TypedDict):
    status: str
    warnings: list[str]


class GameUpdate(TypedDict):
    game: Game
    events: list[Event]


class SeatUpdate(TypedDict):
    game: SeatGame
    events: list[Event]
