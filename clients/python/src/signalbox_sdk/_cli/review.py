"""After a game: each move at which a bot would have chosen otherwise."""

from rich.text import Text

from .._client import Client
from .follow import Follower
from .saved import SavedSeat
from .screen import Screen, scrub
from .tables.narration import count


def review(
    client: Client,
    screen: Screen,
    seat: SavedSeat,
    follower: Follower,
    bot: str | None,
    hinted: set[int],
) -> None:
    """`hinted` has the versions of the moves that a hint gave, which are never faulted."""
    you = follower.table.you
    history = follower.history()
    undone = {version for event in history for version in event.get("undone", ())}
    own = [e for e in history if e["seat"] == you and e.get("by") == "player"]
    moves = [event for event in own if event["version"] not in undone]
    same = known = 0
    for number, event in enumerate(moves, 1):
        version = event["version"] - 1
        hints = client.hint(seat.game_id, token=seat.token, bot=bot, version=version)
        best = hints[0]["action"]
        values = [hint["value"] for hint in hints if hint["action"] == event["action"]]
        # An event that hides part of its action, such as which tickets, cannot be compared.
        if not values:
            continue
        known += 1
        if values[0] >= hints[0]["value"] or event["version"] in hinted:
            same += 1
            continue
        table = follower.table_at(version)
        made, advice = table.tell_action("You", event)[0], table.describe(scrub(best))
        screen.show(Text.assemble(f"{number:>3}  ", made, ("  The bot: ", "dim"), advice))
    screen.say(f"{same} of your {count(known, 'move')} matched the bot or one of its hints.")
