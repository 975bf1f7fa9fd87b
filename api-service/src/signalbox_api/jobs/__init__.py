"""Background work: bot turns, deadlines, expiry and webhooks."""
