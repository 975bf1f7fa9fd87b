"""The options and their presets."""

from typing import Any, cast, get_args

from .._kernel.shapes import Choice, Fields, Integer
from ._shapes import FailedTunnel, Options, Preset

PRESETS: dict[Preset, Options] = {
    "house": {
        "preset": "house",
        "trains": 24,
        "starting_cards": 5,
        "tickets_drawn": 1,
        "failed_tunnel": "lose_cards",
        "last_round_trains": 3,
    },
    "published": {
        "preset": "published",
        "trains": 45,
        "starting_cards": 4,
        "tickets_drawn": 3,
        "failed_tunnel": "keep_cards",
        "last_round_trains": 2,
    },
}

OPTIONS = Fields(
    optional={
        "preset": Choice(
            get_args(Preset),
            about="Gives every value that is not set. `house`, the default, is a short game.",
        ),
        "trains": Integer(10, 45, about="Each seat's trains."),
        "starting_cards": Integer(0, 8, about="The cards dealt to each seat."),
        "tickets_drawn": Integer(1, 3, about="How many tickets `draw_tickets` takes."),
        "failed_tunnel": Choice(
            get_args(FailedTunnel), about="What becomes of the payment for an abandoned tunnel."
        ),
        "last_round_trains": Integer(
            0, 5, about="The last round starts when a seat has this many trains or fewer."
        ),
    }
)


def resolve(given: dict[str, Any]) -> Options:
    """Fill in, from the preset, what `OPTIONS` has read."""
    return cast(Options, {**PRESETS[given.get("preset", "house")], **given})
