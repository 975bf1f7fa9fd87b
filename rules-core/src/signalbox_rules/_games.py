"""Starting a game, and opening a snapshot of one."""

import secrets
from collections.abc import Mapping
from typing import Any

from ._kernel.errors import InvalidInput, UnsupportedVersion, quote
from ._kernel.game import SNAPSHOT_FORMAT, Game
from ._kernel.ruleset import Definition
from ._registry import definition

_SEED_LENGTH = 128


def new_game(
    ruleset: str,
    seats: int | None = None,
    seed: str | None = None,
    options: Mapping[str, Any] | None = None,
    setup: Mapping[str, Any] | None = None,
) -> Game:
    """Deal a game. By default it has the fewest seats allowed and a seed of 256 random bits."""
    rules = definition(ruleset)
    return rules.start(
        rules.min_seats if seats is None else _read_seats(rules, seats),
        secrets.token_hex(32) if seed is None else _read_seed(seed),
        {} if options is None else rules.options.read(options, "/options"),
        {} if setup is None else rules.setup.read(setup, "/setup"),
    )


def load_game(snapshot: Mapping[str, Any]) -> Game:
    """Open what `Game.snapshot` made, in this release or an earlier one."""
    if not isinstance(snapshot, Mapping):
        raise InvalidInput("", f"A snapshot must be an object, not {quote(snapshot)}.")
    _check_version(snapshot, "format", SNAPSHOT_FORMAT)
    rules = definition(snapshot.get("ruleset"))
    _check_version(snapshot, "rules_version", rules.rules_version)
    seats = _read_seats(rules, snapshot.get("seats"))
    options = rules.options.read(snapshot.get("options"), "/options")
    try:
        return rules.restore(seats, options, snapshot["state"])
    except InvalidInput:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InvalidInput("/state", "The snapshot's state is damaged.") from error


def _check_version(snapshot: Mapping[str, Any], field: str, known: int) -> None:
    version = snapshot.get(field)
    if type(version) is not int or version < 1:
        raise InvalidInput(f"/{field}", f"Must be a version number, not {quote(version)}.")
    if version != known:
        detail = f"The snapshot has {field} {quote(version)} and this release reads {known}."
        raise UnsupportedVersion(f"/{field}", f"{detail} Upgrade to open it.")


def _read_seats(rules: Definition, seats: object) -> int:
    if type(seats) is not int or not rules.min_seats <= seats <= rules.max_seats:
        allowed = f"{rules.min_seats} to {rules.max_seats} seats"
        raise InvalidInput("/seats", f"{rules.name} takes {allowed}, not {quote(seats)}.")
    return seats


def _read_seed(seed: object) -> str:
    if not isinstance(seed, str) or not 1 <= len(seed) <= _SEED_LENGTH:
        detail = f"Must be a text of 1 to {_SEED_LENGTH} characters, not {quote(seed)}."
        raise InvalidInput("/seed", detail)
    try:
        seed.encode()
    except UnicodeEncodeError:
        raise InvalidInput("/seed", "Must be valid Unicode text.") from None
    return seed
