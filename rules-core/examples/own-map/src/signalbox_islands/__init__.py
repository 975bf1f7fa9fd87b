"""An invented map for Europe's engine, with rules of its own."""

from importlib.resources import files

from signalbox_rules.europe import define

DEFINITION = define(
    files(__name__) / "board.json",
    id="islands",
    name="The Islands",
    max_seats=3,
)
