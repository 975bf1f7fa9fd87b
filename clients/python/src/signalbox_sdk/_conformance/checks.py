"""What a run is made of: checks, and how each one came out."""

from collections.abc import Callable
from dataclasses import dataclass

from .expectations import Failure
from .games import Games


@dataclass(frozen=True)
class Check:
    """A case from a file, or a protocol check. `run` raises Failure or Skip."""

    group: str
    name: str
    description: str
    run: Callable[[Games], None]
    source: str | None = None

    @property
    def id(self) -> str:
        return f"{self.group}/{self.name}"


@dataclass(frozen=True)
class Outcome:
    check: Check
    seconds: float
    failure: Failure | None = None
    skipped: str | None = None
