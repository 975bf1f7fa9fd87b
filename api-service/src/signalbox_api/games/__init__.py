"""What can be done with a game: the use cases, apart from HTTP."""
