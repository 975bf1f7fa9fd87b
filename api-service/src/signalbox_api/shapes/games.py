"""A game, and the other replies of the routes that create, join and play one."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from .parts import Action, Options, Params, Preview, Progress, RulesetId, Score, Setup, Time, View

Status = Literal["waiting", "playing", "finished"]
ForfeitReason = Literal["resigned", "timed_out"]
OutcomeReason = Literal["completed", "forfeit", "aborted"]
Mover = Literal["player", "bot", "timeout"]


class Seat(TypedDict):
    """A seat at the table."""

    name: str | None
    "Null for an open seat, a forgotten one, and a bot that was given none."
    bot: str | None
    "The bot that plays it, also in place of a player who has left or forfeited."
    open: bool
    "It waits for someone to join."
    joined: bool
    "It was taken by invite."
    ready: bool
    "False while an invitation or a rematch waits for its answer."
    left: bool
    "Its player left during play."
    forgotten: bool
    "Its name and `external_id` have been erased."
    forfeited: ForfeitReason | None
    "Why it is out of the game."
    timeouts: int
    "How often its time has run out."
    takebacks: int
    "How many actions it has taken back."
    seconds_left: float | None
    "Its bank at the moment of this reply. Null in a game without `clock`."
    tokens_replaced: int
    "How often its token has been replaced."
    score: int
    "The running score."
    external_id: NotRequired[str | None]
    "Shown to the host and to the game's API key alone."


class Deal(TypedDict):
    """The proof that the deal was fixed before the first move."""

    fixed: bool
    "The creator could know or steer hidden cards."
    seed_sha256: str | None
    "The seed's SHA-256, in hex. Null if the creator chose it."
    seed: str | None
    "Shown to all at the end. One that the host chose, only to the host."


class Result(TypedDict):
    """The seats ranked first, of which an aborted game has none, and each seat's score."""

    winners: Sequence[int]
    scores: Sequence[Score]


class Outcome(TypedDict):
    """How a game ended."""

    reason: OutcomeReason
    "`forfeit` means that it ended early, because seats resigned, left or ran out of time."
    ranks: Sequence[int] | None
    "By seat, from 1. Ties share a rank. Seats that left or forfeited come last. Null if aborted."


class Clock(TypedDict):
    """Each seat's bank of time."""

    initial_seconds: int
    increment_seconds: int
    "Added after each of the seat's turns."


class GameSettings(TypedDict):
    """What the creator chose. It is stored and shown as it is, and a rematch keeps it."""

    managed: bool
    "An app runs the game with its API key, and a seat's token can only play."
    turn_seconds: int | None
    forfeit_after_timeouts: int | None
    "Null and 0 mean never."
    clock: Clock | None
    remind_seconds: int | None
    "With this much time left in a turn, the webhook `seat.time_low` is sent."
    hints: bool
    takebacks: bool
    "Whether a seat may take an action back."
    spectators: bool
    "False if every read needs a credential of the game."
    rematch: bool
    "Whether a rematch may be asked for."


class GameSummary(GameSettings):
    """A Game without `you` and `state`."""

    id: str
    "Whoever has it may watch, unless `spectators` is false."
    ruleset: RulesetId
    rules_version: int
    options: Options
    status: Status
    version: int
    "Starts at 0 and grows by one with each event."
    seats: Sequence[Seat]
    to_act: Sequence[int]
    "The seats that may act now."
    paused: bool
    "The host has stopped the clocks. Moves are still taken."
    deadline: Time | None
    "The next moment at which a seat runs out of time."
    metadata: NotRequired[Mapping[str, str]]
    "Shown to the host and to the game's API key alone."
    lookup_key: NotRequired[str | None]
    "Shown to the host and to the game's API key alone."
    created_at: Time
    updated_at: Time
    "The time of the last event."
    expires_at: Time | None
    "When the game is removed, unless it changes again."
    rematch_id: str | None
    rematch_of: str | None
    deal: Deal
    outcome: Outcome | None
    "Null until the end."
    result: Result | None
    "Null until the end. After an early end, the scores as they stood."


class You(TypedDict):
    """The token's seat."""

    seat: int
    decision: int
    "Grows with each of the seat's actions, and when a take-back changes what it must decide."
    legal_actions: NotRequired[Sequence[Action]]
    "Each can be posted as it is. Empty while the seat is not to act."
    more_legal_actions: NotRequired[bool]
    "True in a stream's message that had no room for every way to pay. Read the game for the rest."
    progress: NotRequired[Progress]
    "With `progress=true`, once the game has started: how the seat stands."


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
    next: NotRequired[Action]
    "With the best, if the turn goes on and nothing hidden has been shown: the hint that follows."


class Hint(TypedDict):
    """The legal actions, best first."""

    actions: Sequence[RankedAction]


class Refusal(TypedDict):
    """Why the rules would refuse an action."""

    code: str
    detail: str
    "English, for a player."
    params: Params


class RefusedAction(TypedDict):
    """In the place of an illegal action's preview."""

    refused: Refusal


PreviewAnswer = TypeAliasType("PreviewAnswer", Preview | RefusedAction)


class Previews(TypedDict):
    """One for each action, in their order."""

    previews: Sequence[PreviewAnswer]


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
    outcome: Outcome


class Standings(TypedDict):
    """The winners, scores and ranks by the rules alone, if the game ended here."""

    winners: Sequence[int]
    scores: Sequence[Score]
    ranks: Sequence[int]


class Verdict(TypedDict):
    """The position after a record's last action."""

    state: View
    "The public view."
    to_act: Sequence[int]
    legal_actions: Sequence[Sequence[Action]]
    "A list for each seat."
    result: Result | None
    "Null if the record stops before the end."
    standings: Standings
