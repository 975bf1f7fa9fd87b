"""What is stored changes only together with the format's number."""

from dataclasses import fields

from signalbox_api.model.clock import Clock
from signalbox_api.model.entries import KINDS, Entry, Move
from signalbox_api.model.origin import Origin
from signalbox_api.model.outcome import Outcome
from signalbox_api.model.seat import Seat
from signalbox_api.model.table import Table
from signalbox_api.shapes import games as shapes
from signalbox_api.store import codec, log_codec

# Once a format is released, do not edit its lists: add the next number, and extend the migration.
FORMATS = {
    3: {
        "origin": "id ruleset rules_version options seed seed_given setup seats settings owner host"
        " invite receipt_id created_at actions_given rematch_of metadata lookup_key"
        " unlogged_tokens",
        "settings": "managed turn_seconds forfeit_after_timeouts clock remind_seconds hints"
        " takebacks spectators rematch",
        "settings.clock": "initial_seconds increment_seconds",
        "snapshot": "version started seats decisions host invite clock outcome rematch_ids"
        " former_users charges erasures changed_at restored_at outages reminded game",
        "seat": "name bot token external_id joined ready tokens_replaced other_tokens left"
        " forgotten forfeited out_before timeouts timeouts_in_a_row takebacks",
        "clock": "times running paused",
        "outcome": "reason ranks scores",
        "every entry": "seat at effects outages charged_to outcome",
        "action": "at seat by action effects public_action outages outcome",
        "bot_seated": "bot",
        "clock_paused": "",
        "clock_resumed": "",
        "game_aborted": "",
        "host_token_replaced": "token",
        "invite_replaced": "invite",
        "rematch_offered": "rematch_id",
        "seat_forfeited": "reason together stand_in",
        "seat_forgotten": "former",
        "seat_joined": "name token external_id",
        "seat_left": "bot",
        "seat_ready": "",
        "seat_renamed": "name",
        "taken_back": "undone game time_left",
        "time_added": "seconds",
        "token_added": "token",
        "token_replaced": "token",
    }
}


def names(cls):
    return [field.name for field in fields(cls)]


def test_the_stored_fields_are_those_of_this_format():
    stored = {
        "origin": codec.ORIGIN_FIELDS,
        "settings": shapes.GameSettings.__annotations__,
        "settings.clock": shapes.Clock.__annotations__,
        "snapshot": codec.SNAPSHOT_FIELDS,
        "seat": codec.SEAT_FIELDS,
        "clock": Clock._fields,
        "outcome": Outcome._fields,
        "every entry": names(Entry),
        **{name: names(kind)[len(names(Entry)) :] for name, kind in KINDS.items()},
        "action": log_codec.MOVE_FIELDS,
    }
    assert {part: " ".join(listed) for part, listed in stored.items()} == FORMATS[codec.FORMAT]


def test_no_field_of_the_model_is_left_out_by_mistake():
    assert set(names(Origin)) == set(codec.ORIGIN_FIELDS)
    assert set(names(Table)) == {*codec.SNAPSHOT_FIELDS, "origin", "stamp", "expires_at"}
    assert set(Seat._fields) == set(codec.SEAT_FIELDS)
    assert set(names(Move)) == {*log_codec.MOVE_FIELDS, "played", "charged_to"}
