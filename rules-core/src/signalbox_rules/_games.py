"""Making a game: a new one, one from a snapshot, or one from what a seat sees."""

import copyreg
import secrets
from collections.abc import Mapping
from typing import Any

from ._kernel.definition import Definition, Saved
from ._kernel.errors import InvalidInput, UnsupportedVersion, quote
from ._kernel.game import SNAPSHOT_FORMAT, Game
from ._kernel.reading import reader, whole
from ._kernel.shuffle import read_seed
from ._registry import definition, read_version

_read_seat = reader(int)


def new_game(
    ruleset: str,
    seats: int | None = None,
    seed: str | int | None = None,
    options: Mapping[str, Any] | None = None,
    setup: Mapping[str, Any] | None = None,
    *,
    rules_version: int | None = None,
) -> Game:
    """Deal a game. By default it has the fewest seats, the newest rules and 256 random bits."""
    rules = definition(ruleset, rules_version)
    game = rules.start(
        rules.min_seats if seats is None else _read_seats(rules, seats),
        secrets.token_hex(32) if seed is None else read_seed(seed),
        {} if options is None else rules.read_options(options, "/options"),
        {} if setup is None else rules.read_setup(setup, "/setup"),
    )
    return _picklable(game)


def load_game(snapshot: Mapping[str, Any]) -> Game:
    """Open what `Game.snapshot` made, in this release or an earlier one, under its own rules."""
    if not isinstance(snapshot, Mapping):
        raise InvalidInput("", f"A snapshot must be an object, not {quote(snapshot)}.")
    if (stored := read_version(snapshot.get("format"), "/format")) != SNAPSHOT_FORMAT:
        detail = (
            f"The snapshot has format {quote(stored)} and this release reads {SNAPSHOT_FORMAT}."
        )
        raise UnsupportedVersion("/format", f"{detail} Upgrade to open it.")
    version = read_version(snapshot.get("rules_version"), "/rules_version")
    rules = definition(snapshot.get("ruleset"), version)
    seats = _read_seats(rules, snapshot.get("seats"))
    options = rules.read_options(snapshot.get("options"), "/options")
    try:
        game = rules.load(Saved(seats, options, snapshot["state"], snapshot.get("extras") or {}))
    except InvalidInput:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InvalidInput("/state", "The snapshot's state is damaged.") from error
    return _picklable(game)


def game_from_view(
    ruleset: str,
    view: Mapping[str, Any],
    seat: int,
    seed: str | int,
    *,
    rules_version: int | None = None,
) -> Game:
    """A playable game that shows the seat this view, with all that it hides dealt by the seed.

    `view` is `game.view(seat)`, or the `state` that the service sent to that seat.
    """
    rules = definition(ruleset, rules_version)
    if rules.from_view is None:
        raise InvalidInput("/ruleset", f"{rules.name} cannot make a game from a view.")
    seat = _read_seat(seat, "/seat")
    if not isinstance(view, Mapping):
        raise InvalidInput("/view", f"Must be an object, not {quote(view)}.")
    try:
        game = rules.from_view(view, seat, read_seed(seed))
    except InvalidInput:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        detail = f"Must be seat {seat}'s own view of a game of {rules.name}."
        raise InvalidInput("/view", detail) from error
    return _picklable(game)


def _picklable(game: Game) -> Game:
    """Lets games of this class travel to another process, as their snapshots."""
    copyreg.pickle(type(game), _as_snapshot)
    return game


def _as_snapshot(game: Game) -> tuple[Any, ...]:
    return load_game, (game.snapshot(),)


def _read_seats(rules: Definition, seats: object) -> int:
    count = whole(seats)
    if count is None or not rules.min_seats <= count <= rules.max_seats:
        allowed = f"{rules.min_seats} to {rules.max_seats} seats"
        raise InvalidInput("/seats", f"{rules.name} takes {allowed}, not {quote(seats)}.")
    return count
