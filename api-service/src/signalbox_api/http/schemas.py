"""What requests may hold. Each schema both checks requests and describes them in OpenAPI."""

from functools import lru_cache
from typing import Any, get_args

from marshmallow import (
    RAISE,
    ValidationError,
    fields,
    missing,
    pre_load,
    validate,
    validates_schema,
)

from signalbox_rules import get_ruleset, ruleset_ids

from ..games.history import EVENTS_PER_PAGE
from ..games.listing import is_cursor
from ..games.previewing import MOST_PREVIEWS
from ..games.records import RECORD_FORMAT
from ..games.reissuing import MOST_TOKENS
from ..problems import Problem
from ..shapes.games import Mover, Status
from .fields import (
    Body,
    Query,
    boolean,
    choice,
    integer,
    mapping,
    moment,
    nested,
    options,
    ruled,
    text,
)

MOST_ACTIONS = 5000
LONGEST_WAIT = 60
_LONGEST_TIME = 30 * 86400
_MOST_SEATS = max(
    get_ruleset(ruleset, version).max_seats
    for ruleset in ruleset_ids()
    for version in get_ruleset(ruleset).versions
)
_NAME = "Shown to everyone. It need not be unique."
_EXTERNAL_ID = "Your own id for the player. Only the host sees it."


class SeatRequest(Body):
    """A player (`name`), a bot (`bot`, and perhaps a `name`) or an open seat (`open`)."""

    name = text(_NAME, 64)
    external_id = text(_EXTERNAL_ID, 255)
    bot = text("One of the ruleset's `bots`.", 64)
    open = boolean("Whoever has the invite may take the seat.")
    ready = boolean("`false` makes a player's seat an invitation, which they accept or decline.")

    @validates_schema
    def _one_kind(self, seat: dict[str, Any], **_: Any) -> None:
        given = [name for name in ("name", "external_id", "bot") if seat[name] is not None]
        if seat["open"] and given:
            raise ValidationError(f"An open seat has no {given[0]} until someone joins.", given[0])
        if not seat["open"] and seat["name"] is None and seat["bot"] is None:
            raise ValidationError('A seat needs a "name", a "bot" or "open": true.', "name")
        if seat["ready"] is False and (seat["open"] or seat["bot"]):
            raise ValidationError(
                "Only a player can be invited, not a bot or an open seat.", "ready"
            )


class RecordedAction(Body):
    """One action of a record."""

    seat = integer("The seat that acted, from 0.", 0, required=True)
    action = ruled("The action.", "Action", required=True)
    by = choice("Who chose it. For information only.", get_args(Mover))


class _RecordedActions(fields.List[Any]):
    """Goes straight to each action's fields: a schema load for each would outweigh the rules."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list) and value != {}:  # Lua writes an empty list so.
            raise self.make_error("invalid")
        return [self._read(index, move) for index, move in enumerate(value)]

    def _read(self, index: int, move: Any) -> dict[str, Any]:
        if not isinstance(move, dict):
            raise ValidationError({index: [_RECORDED.error_messages["type"]]})
        read = {}
        for name in _RECORDED.fields | move:
            try:
                if name not in _RECORDED.fields:
                    raise ValidationError(_RECORDED.error_messages["unknown"])
                value = move.get(name, missing)
                reader = _read_field if isinstance(value, (dict, list)) else _read_scalar
                read[name] = reader(name, value)
            except ValidationError as error:
                raise ValidationError({index: {name: error.messages}}) from None
        return read


def _read_field(name: str, value: Any) -> Any:
    return _RECORDED.fields[name].deserialize(value)


_RECORDED = RecordedAction()
_read_scalar = lru_cache(maxsize=64, typed=True)(_read_field)  # Seats and movers recur.


class ClockRequest(Body):
    """A bank of time for each seat. It runs while the seat is to act, which forfeits at zero."""

    initial_seconds = integer("The bank at the start.", 1, _LONGEST_TIME, required=True)
    increment_seconds = integer("Added after each turn. By default 0.", 0, _LONGEST_TIME)


class CreateGame(Body):
    """A new game. A record is such a body too."""

    ruleset = choice("The game to play.", ruleset_ids(), required=True)
    seats = fields.List(
        fields.Nested(SeatRequest, error_messages={"null": "Must be a JSON object."}),
        **options("In playing order.", "a list of seats", True, minItems=1, maxItems=_MOST_SEATS),
    )
    turn_seconds = integer("After this time the stand-in bot finishes a turn.", 1, _LONGEST_TIME)
    forfeit_after_timeouts = integer(
        "With `turn_seconds`: so many in a row forfeit. 0 is never. By default 3 if managed.",
        0,
        1000,
    )
    clock = nested(ClockRequest, "In place of `turn_seconds`.")
    metadata = mapping("Your own facts. They are shown to the host and in webhooks.", 20, 40, 500)
    remind_seconds = integer("With so much time left, send `seat.time_low`.", 1, _LONGEST_TIME)
    managed = boolean("Whether a seat's token can only play. By default true with an API key.")
    lookup_key = text("Your own name for the game: unique among your API key's games.", 255)
    spectators = boolean("Whether the id is enough to watch. By default true unless managed.")
    rematch = boolean("Whether the game can have a rematch. By default true unless managed.")
    hints = boolean("Whether seats may ask for hints. By default, a lone human unless managed.")
    takebacks = boolean("Whether seats may take actions back. By default false.")
    seed = text("Fixes the deal. By default it is 256 random bits.", 128)
    setup = ruled("Pins parts of the deal.", "Setup")
    actions = _RecordedActions(
        fields.Nested(RecordedAction),
        **options("The game starts after these.", "a list of actions", maxItems=MOST_ACTIONS),
    )
    format = integer("The format of a record.", RECORD_FORMAT, RECORD_FORMAT)
    rules_version = integer("The version of the rules to judge by.", 0)
    outcome = fields.Dict(**options("A record's outcome. It is ignored.", "a JSON object"))
    options = ruled("The ruleset's options.", "OptionsRequest")

    @validates_schema
    def _one_kind_of_clock(self, body: dict[str, Any], **_: Any) -> None:
        if body["clock"] and body["turn_seconds"]:
            raise ValidationError("A game has a clock or turn_seconds, not both.", "clock")
        if body["forfeit_after_timeouts"] and not body["turn_seconds"]:
            raise ValidationError("This needs turn_seconds.", "forfeit_after_timeouts")
        if (remind := body["remind_seconds"]) and not body["clock"]:
            if not body["turn_seconds"]:
                raise ValidationError("This needs turn_seconds or a clock.", "remind_seconds")
            if remind >= body["turn_seconds"]:
                raise ValidationError("Must be less than turn_seconds.", "remind_seconds")

    @validates_schema
    def _one_seat_for_each_user(self, body: dict[str, Any], **_: Any) -> None:
        users = [seat["external_id"] for seat in body["seats"]]
        for number, user in enumerate(users):
            if user is not None and (first := users.index(user)) < number:
                fault = {"external_id": [f"This user already has seat {first}."]}
                raise ValidationError({"seats": {number: fault}})

    @pre_load
    def _check_sizes_first(self, body: Any, **_: Any) -> Any:
        if isinstance(body, dict):
            actions, seats = body.get("actions"), body.get("seats")
            if isinstance(actions, list) and len(actions) > MOST_ACTIONS:
                raise Problem("too_large", f"A record has at most {MOST_ACTIONS} actions.")
            if isinstance(seats, list) and len(seats) > 10 * _MOST_SEATS:
                raise ValidationError(f"No game takes more than {_MOST_SEATS} seats.", "seats")
        return body


class ActRequest(Body):
    """A move."""

    action = ruled("One of `you.legal_actions`.", "Action", required=True)
    decision = integer("`you.decision` as you saw it, so that a late move is refused.", 0)


class PreviewRequest(Body):
    """Actions to ask about, each from the position as it is now."""

    actions = fields.List(
        ruled("An action, legal or not.", "Action", required=True),
        **options("The actions.", "a list of actions", True, maxItems=MOST_PREVIEWS),
    )

    @pre_load
    def _bound_actions(self, body: Any, **_: Any) -> Any:
        actions = body.get("actions") if isinstance(body, dict) else None
        if isinstance(actions, list) and len(actions) > MOST_PREVIEWS:
            raise ValidationError(f"Must have at most {MOST_PREVIEWS} actions.", "actions")
        return body


class JoinRequest(Body):
    """A guest for an open seat."""

    invite = text("From the game's host.", 255, required=True)
    name = text(_NAME, 64, required=True)
    external_id = text(f"{_EXTERNAL_ID} It needs the game's API key.", 255)


class BotRequest(Body):
    """A bot for a seat."""

    bot = text("One of the ruleset's `bots`.", 64, required=True)


class RenameRequest(Body):
    """A seat's new name."""

    name = text(_NAME, 64, required=True)


class TokenRequest(Body):
    """Nothing, to replace the seat's tokens."""

    keep_others = boolean(
        f"Adds a device, up to {MOST_TOKENS}, and the other tokens go on working."
    )


class TimeRequest(Body):
    """A gift of time."""

    add_seconds = integer("How much.", 1, _LONGEST_TIME, required=True)


class ForgetRequest(Body):
    """A user to erase."""

    external_id = text("Your own id for the user.", 255, required=True)


class NoBody(Body):
    """Nothing, or an empty object."""


def _progress() -> fields.Boolean:
    return boolean("`true` adds `you.progress`.", strict=False)


class ProgressQuery(Query):
    progress = _progress()


class GameQuery(Query):
    after = integer("With `wait`: answer once `version` is above this.", 0, strict=False)
    wait = fields.Float(
        validate=validate.Range(min=0, error="Must be a number of seconds, 0 or more."),
        **options(f"Seconds to wait for a change, {LONGEST_WAIT} at most.", "a number of seconds"),
    )
    version = integer("Show the game as it was at this version.", 0, strict=False)
    legal_actions = boolean("`false` leaves `you.legal_actions` out.", strict=False)
    progress = _progress()

    @validates_schema
    def _past_or_future(self, query: dict[str, Any], **_: Any) -> None:
        if query["version"] is not None and query["wait"] is not None:
            raise ValidationError("The past does not change: leave out version or wait.", "wait")


class EventsQuery(Query):
    after = integer("Give the events after this version. By default, all.", 0, strict=False)
    limit = integer("The size of a page. By default, the most.", 1, EVENTS_PER_PAGE, strict=False)


class ListQuery(Query):
    class Meta:
        unknown = RAISE  # A misspelt filter must not return other users' games.

    def __init__(self, **more: Any) -> None:
        super().__init__(**more)
        self.error_messages["unknown"] = f"Unknown parameter. Allowed: {', '.join(self.fields)}."

    status = choice("Only games with this status.", get_args(Status))
    ruleset = choice("Only games of this ruleset.", ruleset_ids())
    updated_after = moment("Only games that changed after this time, oldest change first.")
    external_id = text("Only games in which this user has a seat.", 255)
    lookup_key = text("Only the game that was created with this.", 255)
    to_act = boolean("With `external_id`: only games that wait for that user.", strict=False)
    include_left = boolean("With `external_id`: also games left before the start.", strict=False)
    limit = integer("The size of a page. By default 50.", 1, 1000, strict=False)
    cursor = fields.String(**options("`next` of the page before.", "`next` of an earlier page"))

    @pre_load
    def _drop_empty(self, data: Any, **_: Any) -> dict[str, str]:
        refused = ("external_id", "lookup_key")  # To drop these would list other users' games.
        return {name: value for name, value in data.items() if value or name in refused}

    @validates_schema
    def _filters_fit(self, query: dict[str, Any], **_: Any) -> None:
        for name in ("to_act", "include_left"):
            if query[name] and query["external_id"] is None:
                raise ValidationError(f"{name} needs an external_id.", name)
        catching_up = query["updated_after"] is not None
        if query["include_left"] and catching_up:
            raise ValidationError("Leave out include_left or updated_after.", "include_left")
        if query["lookup_key"] and (catching_up or query["external_id"]):
            detail = "It names one game: leave out external_id and updated_after."
            raise ValidationError(detail, "lookup_key")
        if query["cursor"] and not is_cursor(query["cursor"], catching_up):
            raise ValidationError("Must be `next` of an earlier page of the same list.", "cursor")


class HintQuery(Query):
    bot = text("One of the ruleset's `bots`. By default its stand-in.", 64)
    version = integer("In a finished game: the moment to review.", 0, strict=False)


class PictureQuery(Query):
    seat = integer("Whose sheet to show, where each seat has one.", 0, strict=False)
