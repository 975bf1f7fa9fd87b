"""Starting a game, and opening a snapshot of one."""

import secrets
from collections.abc import Mapping
from typing import Any

from ._kernel.definition import Definition, Saved
from ._kernel.errors import InvalidInput, UnsupportedVersion, quote
from ._kernel.game import SNAPSHOT_FORMAT, Game
from ._kernel.reading import whole
from ._kernel.shuffle import read_seed
from ._registry import definition, read_version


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
    return rules.start(
        rules.min_seats if seats is None else _read_seats(rules, seats),
        secrets.token_hex(32) if seed is None else read_seed(seed),
        {} if options is None else rules.read_options(options, "/options"),
        {} if setup is None else rules.read_setup(setup, "/setup"),
    )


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
        return rules.load(Saved(seats, options, snapshot["state"], snapshot.get("extras") or {}))
    except InvalidInput:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InvalidInput("/state", "The snapshot's state is damaged.") from error


def _read_seats(rules: Definition, seats: object) -> int:
    count = whole(seats)
    if count is None or not rules.min_seats <= count <= rules.max_seats:
        allowed = f"{rules.min_seats} to {rules.max_seats} seats"
        raise InvalidInput("/seats", f"{rules.name} takes {allowed}, not {quote(seats)}.")
    return count
