"""A game at its table, and the log that leads to it. No I/O."""
