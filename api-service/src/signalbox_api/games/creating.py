"""Creating and deleting games."""

import secrets
from typing import Any, cast

from signalbox_rules import (
    IllegalAction,
    InvalidInput,
    Ruleset,
    UnsupportedVersion,
    get_ruleset,
    new_game,
)

from .. import clock
from ..model.change import Change
from ..model.origin import Origin
from ..model.seat import Seat
from ..model.table import Table
from ..pacing import paced
from ..problems import Problem, from_rules, invalid
from ..shapes.games import GameSettings, Tokens
from ..store import keys
from ..store.tables import Tables
from .access import Caller, require_host
from .tokens import Mint, Receipt, digest
from .writing import attempts, commit, too_contended


def create(
    tables: Tables, order: dict[str, Any], owner: str | None, receipt: Receipt | None
) -> tuple[Table, Tokens, bool]:
    """The table, its tokens, and whether the request was a repeat."""
    if owner is None and (needing := [name for name in ("managed", "lookup_key") if order[name]]):
        raise invalid(f"/{needing[0]}", "This needs an API key, in the header X-API-Key.")
    for _ in attempts():
        kept = tables.load_create_receipt(receipt.id) if receipt else None
        if owner and order["lookup_key"] and not kept:
            kept = _require_first(tables, owner, order["lookup_key"], receipt)
        if receipt and kept:
            memo = receipt.memo_from(kept)
            table = tables.load(memo["id"])
            if tables.confirm(table):
                return table, _tokens(table.origin, Mint(receipt, memo["salt"])), True
            continue
        mint = Mint(receipt)
        change = build_table(order, mint, owner, receipt.id if receipt else None)
        origin = change.table.origin
        if not change.table.started and not change.table.game.to_act:
            raise invalid(
                "/seats", "The actions finish the game, so no seat can be open or not ready."
            )
        memo = {"id": origin.id, "salt": mint.salt}
        to_store = receipt.to_store(memo) if receipt else None
        if commit(tables, [change], to_store):
            if to_store and origin.lookup_key:
                tables.keep_create_receipt(*to_store)
            return change.table, _tokens(origin, mint), False
    raise too_contended()


def _require_first(
    tables: Tables, owner: str, lookup_key: str, receipt: Receipt | None
) -> bytes | None:
    """Refuses a lookup key that is in use, unless by this very request: then, its receipt.

    Such a game lies in its lookup key's bucket, and the receipt of a create in another. So the game
    keeps a copy, in case the service stopped between the two writes.
    """
    if (game_id := tables.listing(owner).look_up(lookup_key)) is None:
        return None
    try:
        if kept := tables.load_with_receipt(game_id, receipt.id if receipt else None)[1]:
            return kept
    except Problem as problem:
        if problem.code == "game_not_found":  # It has just gone, or Redis has lost it.
            tables.remove(game_id, None)
            return None
        if problem.code != "game_damaged":
            raise
    detail = "This API key already has a game with this lookup_key."
    raise Problem("already_exists", detail, params={"game_id": game_id})


def delete(tables: Tables, game_id: str, caller: Caller) -> None:
    for _ in attempts():
        table = tables.load(game_id)
        require_host(table, caller)
        if tables.remove(game_id, table):
            return
    raise too_contended()


def new_seed() -> str:
    return secrets.token_hex(32)


def build_table(
    order: dict[str, Any], mint: Mint, owner: str | None = None, receipt_id: str | None = None
) -> Change:
    """The table that the body of a create describes, with its actions played. Stores nothing."""
    seed = new_seed() if order["seed"] is None else order["seed"]
    try:
        rules = _find_rules(order["ruleset"], order["rules_version"])
        setup = None if order["setup"] is None else rules.read_setup(order["setup"])
        game = new_game(
            rules.id,
            len(order["seats"]),
            seed,
            order["options"],
            setup,
            rules_version=rules.rules_version,
        )
    except InvalidInput as error:
        raise from_rules(error) from None
    seats = tuple(_seat(rules, number, seat, mint) for number, seat in enumerate(order["seats"]))
    moves, lookup_key = order["actions"] or [], order["lookup_key"]
    placed_by = lookup_key or receipt_id  # One script must reach the game and what makes it unique.
    origin = Origin(
        id=keys.new_game_id(keys.bucket_for(placed_by) if placed_by else None),
        ruleset=rules.id,
        rules_version=rules.rules_version,
        options=game.options,
        seed=seed,
        seed_given=order["seed"] is not None,
        setup=setup,
        seats=seats,
        settings=_settings(order, owner),
        owner=owner,
        host=digest(mint.token("host")),
        invite=digest(mint.token("invite")) if any(seat.open for seat in seats) else None,
        receipt_id=None if lookup_key else receipt_id,
        created_at=clock.now(),
        actions_given=len(moves),
        metadata=order["metadata"] or None,
        lookup_key=lookup_key,
    )
    change = Change(Table.initial(origin, game), origin.created_at)
    _play_record(rules, change, moves)
    return change


def _settings(order: dict[str, Any], owner: str | None) -> GameSettings:
    """What the request says. For the rest, a managed game's defaults are the safe ones."""
    managed, bank = owner is not None and order["managed"] is not False, order["clock"]
    defaults: GameSettings = {
        "managed": managed,
        "turn_seconds": None,
        "forfeit_after_timeouts": 3 if managed and order["turn_seconds"] else None,
        "clock": None,
        "remind_seconds": None,
        "hints": not managed and sum(seat["bot"] is None for seat in order["seats"]) == 1,
        "takebacks": False,
        "spectators": not managed,
        "rematch": not managed,
    }
    given = {name: order[name] for name in defaults if order[name] is not None}
    if bank:
        given["clock"] = bank | {"increment_seconds": bank["increment_seconds"] or 0}
    return cast(GameSettings, defaults | given)


def _find_rules(ruleset: str, version: int | None) -> Ruleset:
    try:
        return get_ruleset(ruleset, version)
    except UnsupportedVersion:
        installed = " and ".join(map(str, get_ruleset(ruleset).versions))
        detail = f"This service has version {installed} of these rules, not {version}."
        params = {"ruleset": ruleset, "rules_version": version}
        raise Problem("unsupported_rules_version", detail, params=params) from None


def _seat(rules: Ruleset, number: int, seat: dict[str, Any], mint: Mint) -> Seat:
    if seat["open"]:
        return Seat()
    if seat["bot"] is None:
        token, ready = digest(mint.token("seat", number)), seat["ready"] is not False
        return Seat(name=seat["name"], token=token, external_id=seat["external_id"], ready=ready)
    try:
        bot = rules.read_bot(seat["bot"])
    except InvalidInput as error:
        raise from_rules(error, f"/seats/{number}") from None
    return Seat(name=seat["name"], bot=bot, external_id=seat["external_id"])


def _play_record(rules: Ruleset, change: Change, moves: list[dict[str, Any]]) -> None:
    for index, move in enumerate(paced(moves)):
        under = f"/actions/{index}/action"
        try:
            action = rules.read_action(move["action"])
            under = f"/actions/{index}"
            change.move(move["seat"], action, move["by"] or "player")
        except (IllegalAction, InvalidInput) as error:
            raise from_rules(error, under, action_index=index) from None


def _tokens(origin: Origin, mint: Mint) -> Tokens:
    return {
        "host": mint.token("host"),
        "seats": [seat.token and mint.token("seat", n) for n, seat in enumerate(origin.seats)],
        "invite": origin.invite and mint.token("invite"),
    }
