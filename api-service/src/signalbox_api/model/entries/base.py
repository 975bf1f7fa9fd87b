"""What all kinds of log entry share."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NamedTuple, TypeVar, dataclass_transform

from ..clock import Outage
from ..outcome import Outcome
from ..table import Table


class Shown(NamedTuple):
    """How a field of an entry appears in its event."""

    field: str
    type: Any
    about: str
    if_none: str | None


def shown(about: str = "", *, named: str = "", if_none: str | None = None) -> Any:
    """Declares a field that the entry's event shows to everyone. Other fields are secret."""
    return field(metadata={"named": named, "about": about, "if_none": if_none})


@dataclass(kw_only=True)
class Entry:
    type: ClassVar[str]
    shows: ClassVar[dict[str, Shown]]  # by the name in the event
    # It could be repeated without end, so it counts against the allowance of whoever asks for it.
    repeatable: ClassVar[bool] = False

    seat: int | None = None
    # `Change.add` fills in the rest.
    at: int = 0
    effects: list[Any] = field(default_factory=list)
    outages: tuple[Outage, ...] = ()  # between the entry before and this one
    charged_to: str | None = None  # if it is repeatable: whose allowance it used
    outcome: Outcome | None = None  # if it ended the game, so that no replay ranks the game anew

    def apply(self, table: Table) -> None:
        """Make the table's next version, in place."""
        if table.clock:
            table.outages = self.outages
            table.clock, table.outages = table.current_clock, ()
        if table.clock and self.at < table.changed_at:
            table.clock = table.clock.set_back(table.changed_at, self.at)
        table.version += 1
        table.changed_at = self.at
        if payer := self.charged_to:
            table.charges = table.charges | {payer: table.charges.get(payer, 0) + 1}
        table.outcome = table.outcome or self.outcome
        self._change(table)
        table.settle()

    def record_end(self, outcome: Outcome) -> None:
        self.outcome = outcome
        # The rules know nothing of forfeits, so their winners may not be the table's.
        self.effects = [effect for effect in self.effects if effect["type"] != "game_over"]
        self.effects.append({"type": "game_over", "winners": outcome.winners})

    def _change(self, table: Table) -> None:
        raise NotImplementedError


@dataclass(kw_only=True)
class SeatEntry(Entry):
    seat: int = field()


KINDS: dict[str, type[Entry]] = {}
_E = TypeVar("_E", bound=Entry)


@dataclass_transform(kw_only_default=True, field_specifiers=(field, shown))
def kind(name: str, *, repeatable: bool = False) -> Callable[[type[_E]], type[_E]]:
    """Makes a class the dataclass of the entries, and the events, with this `type`."""

    def declare(cls: type[_E]) -> type[_E]:
        KINDS[name] = dataclass(kw_only=True)(cls)
        cls.type, cls.repeatable = name, repeatable
        cls.shows = {
            how["named"] or each.name: Shown(each.name, each.type, how["about"], how["if_none"])
            for each in fields(cls)
            if (how := each.metadata)
        }
        return cls

    return declare
