"""London's three actions."""

from typing import Annotated, get_args

from .._kernel.actions import Action, Actions
from .._kernel.schema import Id
from ._shapes import Power

POWERS: tuple[Power, ...] = get_args(Power)

StationId = Annotated[str, Id(str.upper)]


class Draw(Action, type="draw", example={"from": "D3", "to": "D2"}):
    """Draw a section of this round's line."""

    from_: Annotated[StationId, "The station of the line where the section starts."]
    to: Annotated[StationId, "The station that the section adds to the line."]
    power: Annotated[
        Power | None, "The pencil's power, to use it. `circle` has an action of its own."
    ] = None


class Circle(Action, type="circle", example={"station": "D2"}):
    """Use the circle power on a station. The seat is still to act afterwards."""

    station: Annotated[StationId, "A station of this round's line."]


class Pass(Action, type="pass"):
    """Draw nothing, or nothing more, for this card."""


LondonAction = Draw | Circle | Pass

ACTIONS = Actions("London", Draw, Circle, Pass)
