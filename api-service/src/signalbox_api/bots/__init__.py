"""Runs the rulesets' bots, the slow ones in processes of their own."""
