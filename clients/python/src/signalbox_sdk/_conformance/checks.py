"""What a run is made of: checks, and how each one came out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .expectations import Failure


@dataclass(frozen=True)
class Check:
    """`run` takes a Referee or, in a protocol check, Games. It raises Failure or Skip."""

    group: str
    name: str
    description: str
    run: Callable[[Any], None]
    source: str | None = None

    @property
    def id(self) -> str:
        return f"{self.group}/{self.name}"

    @property
    def area(self) -> str:
        """Its row in the report. The many files of worked-out rules share one for each game."""
        top, _, topic = self.group.partition("/")
        apart = topic in ("board", "secrecy") or topic.startswith(("recorded-", "progress"))
        return f"{top}/rules" if top in ("europe", "london") and not apart else self.group

    @property
    def needs(self) -> set[str]:
        """The profiles, beyond `rules`, that a port must have for this built-in check."""
        top, _, topic = self.group.partition("/")
        needed = {"api": top == "protocol", "progress": topic.startswith("progress")}
        return {profile for profile in needed if needed[profile]}


@dataclass(frozen=True)
class Outcome:
    check: Check
    seconds: float
    failure: Failure | None = None
    skipped: str | None = None
