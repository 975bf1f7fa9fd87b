"""Turns formats 1 and 2 into today's. No other code knows of them.

A new stored field needs nothing here if the model's default is right for old games. Any other, and
a new setting, is filled in by `old_games`. A new field of a webhook is filled in by `old_webhooks`.
"""

from .buckets import Report, Startup, count_keys, migrate
from .old_games import open_game
from .old_webhooks import complete_webhook, queued_webhooks

__all__ = [
    "Report",
    "Startup",
    "complete_webhook",
    "count_keys",
    "migrate",
    "open_game",
    "queued_webhooks",
]
