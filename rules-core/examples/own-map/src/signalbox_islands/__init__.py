"""An invented map, played by Europe's rules."""

import json
from importlib.resources import files

from signalbox_rules.europe import define

DEFINITION = define(
    json.loads((files(__name__) / "board.json").read_bytes()),
    id="islands",
    name="The Islands",
    max_seats=3,
)
