"""Bounds the log: each caller may cause only so many of the entries that could go on for ever.

Each seat, the host's token and the API key have an allowance of their own, so that none of them can
use up another's.
"""

from collections.abc import Sequence

from ..model.change import Change
from ..problems import Problem
from .access import Viewer

_OF_A_SEAT, _OF_THE_HOST = 500, 1200


def payer_of(viewer: Viewer) -> str:
    if viewer.host:
        return "key" if viewer.owner else "host"
    return "guests" if viewer.seat is None else str(viewer.seat)


def is_used_up(change: Change) -> bool:
    return change.table.charges.get(change.payer or "", 0) >= _allowance(change.payer)


def check_allowances(changes: Sequence[Change]) -> None:
    for change in changes:
        for entry in change.entries:
            if (payer := entry.charged_to) and change.table.charges[payer] > _allowance(payer):
                detail = (
                    f"You may make {_allowance(payer)} changes like this one in a game, and no"
                    " more. The game can still be played, resumed and ended."
                )
                raise Problem("too_many_events", detail, params={"limit": _allowance(payer)})


def _allowance(payer: str | None) -> int:
    return _OF_THE_HOST if payer in ("host", "key") else _OF_A_SEAT
