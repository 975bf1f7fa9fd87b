"""What requests may hold. Each schema both checks requests and describes them in OpenAPI."""

from typing import Any

from marshmallow import RAISE, ValidationError, fields, pre_load, validate, validates_schema

from signalbox_rules import get_ruleset, ruleset_ids

from ..games.following import EVENTS_PER_PAGE
from ..games.records import RECORD_FORMAT
from ..problems import Problem
from ..store.listing import CURSOR
from .fields import Body, Query, boolean, choice, integer, options, ruled, text

MOST_ACTIONS = 5000
LONGEST_WAIT = 60
MOVERS = ("player", "bot", "timeout")
STATUSES = ("waiting", "playing", "finished")
_MOST_SEATS = max(get_ruleset(ruleset).max_seats for ruleset in ruleset_ids())
_EXTERNAL_ID = "Your own id for the player. Only the host sees it."


class SeatRequest(Body):
    """A player (`name`), a bot (`bot`, and perhaps a `name`) or an open seat (`open`)."""

    name = text("Shown to everyone. It need not be unique.", 64)
    external_id = text(_EXTERNAL_ID, 255)
    bot = text("One of the ruleset's `bots`.", 64)
    open = boolean("Whoever has the invite may take the seat.")

    @validates_schema
    def _one_kind(self, seat: dict[str, Any], **_: Any) -> None:
        given = [name for name in ("name", "external_id", "bot") if seat[name] is not None]
        if seat["open"] and given:
            raise ValidationError(f"An open seat has no {given[0]} until someone joins.", given[0])
        if not seat["open"] and seat["name"] is None and seat["bot"] is None:
            raise ValidationError('A seat needs a "name", a "bot" or "open": true.', "name")


class RecordedAction(Body):
    """One action of a record."""

    seat = integer("The seat that acted, from 0.", 0, required=True)
    action = ruled("The action.", "Action", required=True)
    by = choice("Who chose it. For information only.", MOVERS)


class _RecordedActions(fields.List[Any]):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        # A schema load for each action would be most of the cost of judging a record.
        if isinstance(value, list) and all(map(_is_plainly_valid, value)):
            return value
        return super()._deserialize(value, *args, **kwargs)


def _is_plainly_valid(move: Any) -> bool:
    return (
        isinstance(move, dict)
        and move.keys() <= RecordedAction._declared_fields.keys()
        and type(move.get("seat")) is int
        and 0 <= move["seat"] < _MOST_SEATS
        and isinstance(move.get("action"), dict)
        and move.get("by", "player") in MOVERS
    )


class CreateGame(Body):
    """A new game. A record is such a body too."""

    ruleset = choice("The game to play.", ruleset_ids(), required=True)
    seats = fields.List(
        fields.Nested(SeatRequest, error_messages={"null": "Must be a JSON object."}),
        **options("In playing order.", "a list of seats", True, minItems=1, maxItems=_MOST_SEATS),
    )
    turn_seconds = integer("After this time the greedy bot finishes a turn.", 1, 30 * 86400)
    hints = boolean("Whether seats may ask for hints. By default, only a lone human may.")
    seed = text("Fixes the deal. By default it is 256 random bits.", 128)
    setup = ruled("Pins parts of the deal.", "Setup")
    actions = _RecordedActions(
        fields.Nested(RecordedAction, error_messages={"null": "Must be a JSON object."}),
        **options("The game starts after these.", "a list of actions", maxItems=MOST_ACTIONS),
    )
    format = integer("The format of a record.", RECORD_FORMAT, RECORD_FORMAT)
    rules_version = integer("The version of the rules to judge by.", 0)
    options = ruled("The ruleset's options.", "OptionsRequest")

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


class JoinRequest(Body):
    """A guest for an open seat."""

    invite = text("From the game's host.", 255, required=True)
    name = text("Shown to everyone. It need not be unique.", 64, required=True)
    external_id = text(f"{_EXTERNAL_ID} It needs the game's API key.", 255)


class NoBody(Body):
    """Nothing, or an empty object."""


class GameQuery(Query):
    after = integer("With `wait`: answer once `version` is above this.", 0, strict=False)
    wait = fields.Float(
        validate=validate.Range(min=0, error="Must be a number of seconds, 0 or more."),
        **options(f"Seconds to wait for a change, {LONGEST_WAIT} at most.", "a number of seconds"),
    )
    version = integer("Show the game as it was at this version.", 0, strict=False)
    legal_actions = boolean("`false` leaves `you.legal_actions` out.", strict=False)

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

    error_messages = {  # noqa: RUF012
        "unknown": "Unknown parameter. Allowed: status, external_id, to_act, limit, cursor."
    }

    status = choice("Only games with this status.", STATUSES)
    external_id = text("Only games in which this user has a seat.", 255)
    to_act = boolean("With `external_id`: only games that wait for that user.", strict=False)
    limit = integer("The size of a page. By default 50.", 1, 1000, strict=False)
    cursor = fields.String(
        validate=validate.Regexp(f"^{CURSOR.pattern}$", error="Must be `next` of an earlier page."),
        **options("`next` of the page before.", "`next` of an earlier page"),
    )

    @pre_load
    def _drop_empty(self, data: Any, **_: Any) -> dict[str, str]:
        return {name: value for name, value in data.items() if value or name == "external_id"}

    @validates_schema
    def _whose_turn(self, query: dict[str, Any], **_: Any) -> None:
        if query["to_act"] and query["external_id"] is None:
            raise ValidationError("to_act needs an external_id.", "to_act")


class HintQuery(Query):
    bot = text("One of the ruleset's `bots`. By default `greedy`.", 64)


class PictureQuery(Query):
    seat = integer("Whose sheet to show, where each seat has one.", 0, strict=False)
