"""`signalbox compare`: seeded random games on two referees, until they differ."""

from .command import add_arguments, run

__all__ = ["add_arguments", "run"]
