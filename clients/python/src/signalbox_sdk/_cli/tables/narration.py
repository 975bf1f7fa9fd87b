"""Who is who at a table, and sentences about what has happened there apart from moves."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from ...types import Event

Data = Mapping[str, Any]

# The names in braces are the event's fields, and `who`.
_NEWS = {
    "seat_joined": "{name} joined.",
    "seat_ready": "{who} agreed to play.",
    "seat_renamed": "The player in seat {seat} is now called {name}.",
    "seat_forgotten": "A player of seat {seat} was erased from the game.",
    "bot_seated": "The {bot} bot took seat {seat}.",
    "token_replaced": "{who} got a new token.",
    "token_added": "{who} added a device.",
    "host_token_replaced": "The host got a new token.",
    "taken_back": "{who} took a move back.",
    "game_aborted": "The game was called off.",
    "clock_paused": "The host stopped the clocks.",
    "clock_resumed": "The clocks run again.",
    "time_added": "{who} got {seconds} s more.",
}
_FORFEITS = {"resigned": "resigned", "timed_out": "ran out of time"}
# Spaces, format characters and accents, and then letters and signs that are drawn as a blank.
_INKLESS_CATEGORIES = ("Zs", "Cf", "Mn", "Me")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


class Narrator:
    def __init__(self, game: Data, you: int | None) -> None:
        self._game = game
        self._you = you

    def name(self, seat: int) -> str:
        names = [self._name(number) for number in range(len(self._game["seats"]))]
        return names[seat] + (f" (seat {seat})" if names.count(names[seat]) > 1 else "")

    def who(self, seat: int) -> str:
        return "You" if seat == self._you else self.name(seat)

    def actor(self, event: Event) -> str:
        """Who made a move: the seat's player, or the bot that stood in for them."""
        assert event["seat"] is not None
        seat, by = event["seat"], event.get("by")
        if by == "bot" and _gone(self._game["seats"][seat]):
            return f"The bot that plays for {'you' if seat == self._you else self.name(seat)}"
        return self.who(seat) + (" (out of time)" if by == "timeout" else "")

    def news(self, event: Event, by_earlier_player: bool) -> str | None:
        """`by_earlier_player` says that the seat has changed hands since."""
        seat, kind, fields = event["seat"], event["type"], dict(event)
        if seat is not None:
            fields["who"] = f"The player in seat {seat}" if by_earlier_player else self.who(seat)
            fields["name"] = _visible(event.get("name") or "", seat)
        if kind == "seat_left":
            if event.get("bot"):
                return f"{fields['who']} left."
            return f"The player in seat {seat} left, and it is open again."
        if kind == "seat_forfeited":
            return f"{fields['who']} {_FORFEITS.get(event['reason'], 'forfeited')}."
        return _NEWS[kind].format_map(fields) if kind in _NEWS else None

    def verdict(self) -> str:
        # A replay has no outcome.
        reason = (self._game.get("outcome") or {}).get("reason")
        if reason == "aborted":
            return "It was called off, and nobody wins."
        seats, result = self._game["seats"], self._game["result"]
        gone = {seat: how for seat, info in enumerate(seats) if (how := _gone(info))}
        told = "".join(f"{self.who(seat)} {how}. " for seat, how in gone.items())
        winners = result["winners"]
        points = count(result["scores"][winners[0]].get("total"), "point")
        if len(seats) == 1:
            return f"{told}The score is {points}."
        if len(winners) > 1 and gone.keys() >= set(winners):
            return f"{told}It is a tie."
        names = " and ".join(map(self.who, winners))
        verb = "share the win" if len(winners) > 1 else "win" if winners == [self._you] else "wins"
        return f"{told}{names} {verb}{'' if reason == 'forfeit' else f' with {points}'}."

    def _name(self, seat: int) -> str:
        info = self._game["seats"][seat]
        if info.get("forgotten"):
            return "Former player"
        if info.get("open"):
            return "an open seat"
        name = _visible(info.get("name") or "", seat)
        if info.get("bot") and not _gone(info):
            return f"{name} (bot)" if info.get("name") else f"{info['bot'].capitalize()} bot"
        return name


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _gone(info: Data) -> str | None:
    """How a seat's player came to be out of the game, if they are."""
    if info.get("forfeited"):
        return _FORFEITS.get(info["forfeited"], "forfeited")
    return "left" if info.get("left") else None


def _visible(name: str, seat: int) -> str:
    blank = all(c in _BLANKS or unicodedata.category(c) in _INKLESS_CATEGORIES for c in name)
    return f"Player {seat + 1}" if blank else name
