"""Plays one case against the server."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from .expectations import during, expect, expect_actions, require, show
from .games import Games, Table
from .replies import Reply

# What a refusal must leave as it was. Times are left out, as a read may renew an expiry.
_POSITION = ("version", "status", "to_act", "you", "state", "result")


def play(case: Mapping[str, Any], games: Games) -> None:
    """Raises Failure at the first step that the server gets wrong."""
    with during("creating the game"):
        player = _Player(games.create(case["game"]))
    steps = case["steps"]
    for number, step in enumerate(steps, 1):
        action = show(step["action"])
        with during(f"step {number} of {len(steps)}: seat {step['seat']} sends {action}"):
            player.take(step)
    if "result" in case:
        with during("after the last step"):
            expect("result", case["result"], player.any_view().get("result"))


class _Player:
    """Keeps the views of the present position, so that most steps cost one request."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._views: dict[int, Reply] = {}

    def any_view(self) -> Reply:
        return next(iter(self._views.values()), None) or self._table.view()

    def take(self, step: Mapping[str, Any]) -> None:
        seat = int(step["seat"])
        if "legal" in step:
            expect_actions(step["legal"], self._legal_actions(seat))
        if "legal_counts" in step:
            self._expect_counts(seat, step["legal_counts"])
        if "refused" in step:
            self._expect_refusal(seat, step["action"], step["refused"])
        else:
            reply = self._table.act(seat, step["action"]).accepted()
            reply.need(dict)
            self._views = {seat: reply}
        if "state" in step:
            expect("state", step["state"], self._view(seat).get("state"))

    def _view(self, seat: int) -> Reply:
        if seat not in self._views:
            self._views[seat] = self._table.view(seat)
        return self._views[seat]

    def _legal_actions(self, seat: int) -> list[dict[str, Any]]:
        return self._view(seat).objects("you", "legal_actions")

    def _expect_counts(self, seat: int, counts: Mapping[str, int]) -> None:
        expected = {kind: count for kind, count in sorted(counts.items()) if count}
        kinds = Counter(str(action.get("type")) for action in self._legal_actions(seat))
        actual = dict(sorted(kinds.items()))
        require(actual == expected, "the legal actions of each type", show(expected), actual)

    def _expect_refusal(self, seat: int, action: object, code: str) -> None:
        before = self._view(seat).need(dict)
        self._table.act(seat, action).refused(code)
        self._views[seat] = self._table.view(seat)
        after = self._views[seat].need(dict)
        for part in _POSITION:
            expect(f"after the refusal, {part}", before.get(part), after.get(part), exactly=True)
