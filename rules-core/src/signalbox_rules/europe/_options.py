"""A game's options. Each comes from the request, or else from the map, or else from the preset."""

from collections.abc import Mapping
from typing import Annotated, Any, TypedDict, cast

from .._kernel.errors import InvalidInput
from .._kernel.schema import Range
from ._shapes import FailedTunnel, Options, Preset

MOST_TRAINS = 45

PRESETS: dict[Preset, Options] = {
    "house": {
        "preset": "house",
        "trains": 24,
        "starting_cards": 5,
        "tickets_drawn": 1,
        "failed_tunnel": "lose_cards",
        "last_round_trains": 3,
        "first_seat": 0,
    },
    "published": {
        "preset": "published",
        "trains": 45,
        "starting_cards": 4,
        "tickets_drawn": 3,
        "failed_tunnel": "keep_cards",
        "last_round_trains": 2,
        "first_seat": 0,
    },
}


class _SharedOptions(TypedDict, total=False):
    preset: Annotated[
        Preset, "Gives every value that neither you nor the map sets. `house` is a short game."
    ]
    trains: Annotated[int, Range(10, MOST_TRAINS), "Each seat's trains."]
    starting_cards: Annotated[int, Range(0, 8), "The cards dealt to each seat."]
    failed_tunnel: Annotated[FailedTunnel, "What becomes of the payment for an abandoned tunnel."]
    last_round_trains: Annotated[
        int, Range(0, 5), "The last round starts when a seat has this many trains or fewer."
    ]


class MapOptions(_SharedOptions, total=False):
    tickets_drawn: Annotated[int, Range(1, 5)]


def options_shape(defaults: Options, max_seats: int) -> Any:
    """What a game on a map with these defaults may ask for."""
    most_drawn = max(defaults["tickets_drawn"], PRESETS["published"]["tickets_drawn"])

    class OptionsRequest(_SharedOptions, total=False):
        tickets_drawn: Annotated[
            int, Range(1, most_drawn), "How many tickets `draw_tickets` takes."
        ]
        first_seat: Annotated[
            int,
            Range(0, max_seats - 1),
            "The seat that has the first turn. It is 0 by default, and a rematch moves it on.",
        ]

    return OptionsRequest


def filled_in(given: Mapping[str, Any]) -> Options:
    return cast(Options, {**PRESETS[given.get("preset", "house")], **given})


def check_first_seat(options: Options, seats: int) -> None:
    if (first := options["first_seat"]) >= seats:
        detail = f"Must be a seat from 0 to {seats - 1}, not {first}."
        raise InvalidInput("/options/first_seat", detail)


def rematch_options(options: Mapping[str, Any], seats: int) -> dict[str, Any]:
    """The next seat starts."""
    return {**options, "first_seat": (options.get("first_seat", 0) + 1) % seats}
