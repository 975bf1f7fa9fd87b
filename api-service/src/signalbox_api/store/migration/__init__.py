"""Turns formats 1 and 2 into today's. No other code knows of them.

A new stored field with a default in the model needs nothing here. One without is filled in by
`old_games`, and a new field of a webhook by `old_webhooks`.
"""

from .buckets import Report, Startup, migrate
from .old_games import open_game
from .old_webhooks import complete_webhook, queued_webhooks

__all__ = ["Report", "Startup", "complete_webhook", "migrate", "open_game", "queued_webhooks"]
