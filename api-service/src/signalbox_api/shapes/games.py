"""A game, and the other replies of the routes that create, join and play one."""

from collections.abc import Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from .parts import Action, Options, RulesetId, Score, Setup, Time, View

Status = Literal["waiting", "playing", "finished"]
Mover = Literal["player", "bot", "timeout"]


class Seat(TypedDict):
    """A seat at the table."""

    name: str | None
    "Null for an open seat, and for a bot that was given none."
    bot: str | None
    "The bot that plays it."
    open: bool
    "It waits for someone to join."
    joined: bool
    "It was taken by invite."
    ready: bool
    "False while a rematch waits for it to ask."
    tokens_replaced: int
    "How often its token has been replaced."
    score: int
    "The running score."
    external_id: NotRequired[str | None]
    "Shown to the host and to the game's API key alone."


class Deal(TypedDict):
    """The proof that the deal was fixed before the first move."""

    fixed: bool
    "The creator could know hidden cards."
    seed_sha256: str | None
    "The seed's SHA-256, in hex. Null if the creator chose it."
    seed: str | None
    "Shown to all at the end. One that the host chose, only to the host."


class Result(TypedDict):
    """The winning seats, and each seat's score."""

    winners: Sequence[int]
    scores: Sequence[Score]


class GameSummary(TypedDict):
    """A Game without `you` and `state`."""

    id: str
    "Whoever has it may watch."
    ruleset: RulesetId
    rules_version: int
    options: Options
    status: Status
    version: int
    "Starts at 0 and grows by one with each event."
    seats: Sequence[Seat]
    to_act: Sequence[int]
    "The seats that may act now."
    turn_seconds: int | None
    hints: bool
    deadline: Time | None
    "When the greedy bot finishes this turn."
    created_at: Time
    expires_at: Time | None
    "When the game is removed, unless it changes again."
    rematch_id: str | None
    deal: Deal
    result: Result | None
    "Null until the end."


class You(TypedDict):
    """The token's seat."""

    seat: int
    decision: int
    "How many actions this seat has had."
    legal_actions: NotRequired[Sequence[Action]]
    "Each can be posted as it is. Empty while the seat is not to act."


class Game(GameSummary):
    """A game as one viewer sees it."""

    you: You | None
    "Null without a seat's token."
    state: View | None
    "Null while the game is waiting."


class GameList(TypedDict):
    """A page of games."""

    games: Sequence[GameSummary]
    next: str | None
    "The `cursor` of the next page. Null on the last."


class Tokens(TypedDict):
    """Secrets. The service cannot show them again."""

    host: str
    seats: Sequence[str | None]
    "Null for a bot and for an open seat."
    invite: str | None
    "Null if no seat is open."


class CreatedGame(TypedDict):
    """A new game."""

    game: Game
    tokens: Tokens


class JoinedGame(TypedDict):
    """A seat and its token."""

    game: Game
    seat: int
    token: str


class Rematch(TypedDict):
    """The next game."""

    game: Game


class NewInvite(TypedDict):
    """The invite that works now."""

    invite: str


class NewToken(TypedDict):
    """The token that works now."""

    token: str


class RankedAction(TypedDict):
    """`value` only ranks."""

    action: Action
    value: float


class Hint(TypedDict):
    """The legal actions, best first."""

    actions: Sequence[RankedAction]


class RecordSeat(TypedDict):
    """A seat of a record."""

    name: str


class RecordMove(TypedDict):
    """A move of a record."""

    seat: int
    action: Action
    by: Mover


class Record(TypedDict):
    """A finished game. It is also a body for creating a game."""

    format: int
    ruleset: RulesetId
    rules_version: int
    options: Options
    seed: str
    setup: Setup | None
    seats: Sequence[RecordSeat]
    actions: Sequence[RecordMove]


class Verdict(TypedDict):
    """The position after a record's last action."""

    state: View
    "The public view."
    to_act: Sequence[int]
    legal_actions: Sequence[Sequence[Action]]
    "A list for each seat."
    result: Result | None
