"""A seat's move, and a hint for it."""

from signalbox_rules import IllegalAction, InvalidInput

from ..bots.thinkers import Thinkers
from ..model.change import Change
from ..model.table import Table
from ..problems import Problem, from_rules
from ..shapes.games import RankedAction
from ..store.tables import Tables
from .access import Caller, require_seat
from .history import table_at
from .stages import require_in_game, require_move, require_turn


def act(change: Change, caller: Caller, action: object, decision: int | None) -> None:
    table = change.table
    seat = require_seat(table, caller)
    try:
        move = table.origin.rules.read_action(action)
        require_move(table, seat, decision, change.at)
        change.move(seat, move, "player")
    except (IllegalAction, InvalidInput) as error:
        raise from_rules(error, "/action") from None


def hint(
    tables: Tables,
    thinkers: Thinkers,
    table: Table,
    caller: Caller,
    bot: str | None,
    version: int | None,
) -> list[RankedAction]:
    """For the seat's next move or, once the game is over, for the one after that version."""
    seat, rules = require_seat(table, caller), table.origin.rules
    if version is not None:
        if not table.outcome:
            raise Problem("game_not_finished", "A review has to wait until the game is over.")
        table = table_at(tables, table, version)
    elif not table.settings["hints"]:
        raise Problem("forbidden", "Hints are off in this game.")
    elif not table.outcome:
        require_in_game(table, seat)
    try:
        bot = rules.stand_in_bot if bot is None else rules.read_bot(bot)
    except InvalidInput as error:
        raise from_rules(error) from None
    require_turn(table, seat)
    # A seed that the seat knows, so that a hint follows from its view alone.
    game, decision = table.game, table.decisions[seat]
    ranked = thinkers.rank(game, seat, bot, seed=str(decision))
    hints = [RankedAction(action=action.to_json(), value=value) for action, value in ranked]
    after = game.apply(seat, ranked[0][0])
    if after.turn_id == game.turn_id and seat in after.to_act and not after.showed_hidden(seat):
        hints[0]["next"] = thinkers.rank(after, seat, bot, seed=str(decision + 1))[0][0].to_json()
    return hints
