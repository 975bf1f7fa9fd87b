"""London's three actions. Each checks its own fields, so the rules meet no malformed one."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self, get_args

from .._kernel.actions import Action, ActionForms
from .._kernel.shapes import Choice, Fields, Id
from ._shapes import Power

POWERS: tuple[Power, ...] = get_args(Power)

_FROM = Id(str.upper, about="The station of the line where the section starts.")
_TO = Id(str.upper, about="The station that the section adds to the line.")
_STATION = Id(str.upper, about="A station of this round's line.")
_POWER = Choice(POWERS, about="The pencil's power, to use it. `circle` has an action of its own.")


@dataclass(frozen=True, slots=True)
class Draw(Action):
    """Draw a section of this round's line."""

    from_: str
    to: str
    power: Power | None = None

    type: ClassVar[str] = "draw"
    _fields: ClassVar[Fields] = Fields({"from": _FROM, "to": _TO}, {"power": _POWER})
    _example: ClassVar[dict[str, Any]] = {"type": "draw", "from": "D3", "to": "D2"}

    def __post_init__(self) -> None:
        object.__setattr__(self, "from_", _FROM.read(self.from_, "/from"))
        object.__setattr__(self, "to", _TO.read(self.to, "/to"))
        if self.power is not None:
            _POWER.read(self.power, "/power")

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(fields["from"], fields["to"], fields.get("power"))

    def to_json(self) -> dict[str, Any]:
        form = {"type": "draw", "from": self.from_, "to": self.to}
        if self.power:
            form["power"] = self.power
        return form


@dataclass(frozen=True, slots=True)
class Circle(Action):
    """Use the circle power on a station. The seat is still to act afterwards."""

    station: str

    type: ClassVar[str] = "circle"
    _fields: ClassVar[Fields] = Fields({"station": _STATION})
    _example: ClassVar[dict[str, Any]] = {"type": "circle", "station": "D2"}

    def __post_init__(self) -> None:
        object.__setattr__(self, "station", _STATION.read(self.station, "/station"))

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(fields["station"])

    def to_json(self) -> dict[str, Any]:
        return {"type": "circle", "station": self.station}


@dataclass(frozen=True, slots=True)
class Pass(Action):
    """Draw nothing, or nothing more, for this card."""

    type: ClassVar[str] = "pass"
    _fields: ClassVar[Fields] = Fields()
    _example: ClassVar[dict[str, Any]] = {"type": "pass"}

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> Self:
        return cls()

    def to_json(self) -> dict[str, Any]:
        return {"type": "pass"}


Move = Draw | Circle | Pass

FORMS = ActionForms(Draw, Circle, Pass)
