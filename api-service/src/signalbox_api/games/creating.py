"""Creating and deleting games."""

import secrets
from typing import Any

from signalbox_rules import IllegalAction, InvalidInput, Ruleset, get_ruleset, new_game

from .. import clock
from ..model.change import Change
from ..model.log import give_way
from ..model.table import Origin, Seat, Table
from ..problems import Problem, from_rules, invalid
from ..store import keys
from ..store.tables import Tables
from .access import Caller, require_host
from .tokens import Mint, Receipt, digest
from .writing import attempts, too_contended


def create(
    tables: Tables, order: dict[str, Any], owner: str | None, receipt: Receipt | None
) -> tuple[Table, dict[str, Any], bool]:
    """The table, its tokens, and whether the request was a repeat."""
    for _ in attempts():
        if receipt and (kept := tables.load_mark(receipt.id)):
            memo = receipt.memo_from(kept)
            table = tables.load(memo["id"])
            if tables.confirm(table):
                return table, _tokens(table.origin, Mint(receipt, memo["salt"])), True
            continue
        mint = Mint(receipt)
        change = lay_table(order, mint, owner, receipt.id if receipt else None)
        origin = change.table.origin
        if not change.table.started and not change.table.game.to_act:
            raise invalid("/seats", "No seat can be open, because the actions finish the game.")
        memo = {"id": origin.id, "salt": mint.salt}
        if tables.commit([change], receipt.to_store(memo) if receipt else None):
            return change.table, _tokens(origin, mint), False
    raise too_contended()


def delete(tables: Tables, game_id: str, caller: Caller) -> None:
    for _ in attempts():
        table = tables.load(game_id)
        require_host(table, caller)
        if tables.remove(game_id, table):
            return
    raise too_contended()


def new_seed() -> str:
    return secrets.token_hex(32)


def lay_table(
    order: dict[str, Any], mint: Mint, owner: str | None = None, mark: str | None = None
) -> Change:
    """The table that the body of a create describes, with its actions played. Stores nothing."""
    seed = new_seed() if order["seed"] is None else order["seed"]
    try:
        rules = get_ruleset(order["ruleset"])
        _check_rules_version(rules, order["rules_version"])
        setup = None if order["setup"] is None else rules.read_setup(order["setup"])
        game = new_game(rules.id, len(order["seats"]), seed, order["options"], setup)
    except InvalidInput as error:
        raise from_rules(error) from None
    seats = tuple(_seat(rules, number, seat, mint) for number, seat in enumerate(order["seats"]))
    humans = sum(seat.bot is None for seat in seats)
    origin = Origin(
        id=keys.new_game_id(keys.bucket_for(mark) if mark else None),
        ruleset=rules.id,
        rules_version=rules.rules_version,
        options=game.options,
        seed=seed,
        seed_given=order["seed"] is not None,
        setup=setup,
        seats=seats,
        turn_seconds=order["turn_seconds"],
        hints=humans == 1 if order["hints"] is None else order["hints"],
        owner=owner,
        host=digest(mint.token("host")),
        invite=digest(mint.token("invite")) if any(seat.open for seat in seats) else None,
        mark=mark,
        created_at=clock.now(),
    )
    change = Change(Table.lay(origin, game))
    _play_record(rules, change, order["actions"] or [])
    return change


def _check_rules_version(rules: Ruleset, wanted: int | None) -> None:
    if wanted not in (None, rules.rules_version):
        detail = f"This service has version {rules.rules_version} of these rules, not {wanted}."
        raise Problem("unsupported_rules_version", detail)


def _seat(rules: Ruleset, number: int, seat: dict[str, Any], mint: Mint) -> Seat:
    if seat["open"]:
        return Seat()
    if seat["bot"] is None:
        token = digest(mint.token("seat", number))
        return Seat(name=seat["name"], token=token, external_id=seat["external_id"])
    if seat["bot"] not in rules.bots:
        raise invalid(f"/seats/{number}/bot", f"Must be one of {', '.join(rules.bots)}.")
    return Seat(name=seat["name"], bot=seat["bot"], external_id=seat["external_id"])


def _play_record(rules: Ruleset, change: Change, moves: list[dict[str, Any]]) -> None:
    for index, move in enumerate(moves):
        under = f"/actions/{index}/action"
        try:
            action = rules.read_action(move["action"])
            under = f"/actions/{index}"
            change.move(move["seat"], action, move.get("by") or "player")
        except (IllegalAction, InvalidInput) as error:
            raise from_rules(error, under, action_index=index) from None
        give_way(index)


def _tokens(origin: Origin, mint: Mint) -> dict[str, Any]:
    return {
        "host": mint.token("host"),
        "seats": [seat.token and mint.token("seat", n) for n, seat in enumerate(origin.seats)],
        "invite": origin.invite and mint.token("invite"),
    }
