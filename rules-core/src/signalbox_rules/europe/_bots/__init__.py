"""The bots. They get a seat's view, and share the board's tables with the rules."""
