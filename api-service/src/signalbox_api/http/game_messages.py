"""The messages of a game's stream, each small enough for common readers."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import orjson

from ..ascii_json import to_ascii
from ..games.following import News
from ..games.history import table_at
from ..games.views import game_view
from ..model.events import GameMessage
from ..store.tables import Tables
from .streams import LARGEST_MESSAGE, message


def write_game(tables: Tables, legal_actions: bool, progress: bool, news: News) -> bytes:
    if news.version < news.table.version:
        past = table_at(tables, news.table, news.version)
        game = game_view(past, news.viewer, False, past.changed_at, progress)
        if legal_actions and game["you"]:
            game["you"]["legal_actions"] = []  # They were answered long ago.
        return message(news.version, GameMessage(game=game, events=news.events, behind=True))
    game = game_view(news.table, news.viewer, legal_actions, progress=progress)
    update, you = GameMessage(game=game, events=news.events), game["you"]
    whole = message(news.version, update)
    if len(whole) <= LARGEST_MESSAGE or not you or not legal_actions:
        return whole
    actions = orjson.loads(orjson.dumps(you["legal_actions"]))
    you["legal_actions"], you["more_legal_actions"] = [], True
    you["legal_actions"] = _some_of(actions, LARGEST_MESSAGE - len(message(news.version, update)))
    return message(news.version, update) if len(you["legal_actions"]) < len(actions) else whole


def _some_of(actions: Sequence[dict[str, Any]], room: int) -> list[Any]:
    """Those that fit, in their order, and at least one way to do each thing.

    Actions that differ only in an object or a list, such as a payment, are ways to do one thing.
    """
    ways: Counter[tuple[Any, ...]] = Counter()
    ranks = []
    for action in actions:
        thing = tuple(value for value in action.values() if not isinstance(value, dict | list))
        ranks.append(ways[thing])
        ways[thing] += 1
    kept = []
    for index in sorted(range(len(actions)), key=ranks.__getitem__):
        room -= len(to_ascii(orjson.dumps(actions[index]))) + 1
        if room < 0 and ranks[index]:
            break
        kept.append(index)
    return [actions[index] for index in sorted(kept)]
