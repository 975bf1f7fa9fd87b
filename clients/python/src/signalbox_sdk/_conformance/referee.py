"""What the kit asks of a port, be it a server or an engine."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from .expectations import Failure

Json = dict[str, Any]
VIEW_PARTS = ("state", "to_act", "legal_actions", "result")


class Broken(Failure):
    """The port can answer nothing more, so the run ends here."""


@dataclass(frozen=True)
class Answer:
    """A port's verdict on an action. `code` is None if it was accepted.

    `whole` is all that the acting seat was told, added fields included.
    """

    subject: str
    summary: str
    code: str | None
    params: Json
    whole: Json


class Match(ABC):
    """One game in play. It keeps the views of the present position, so each costs one request."""

    def __init__(self, seats: int) -> None:
        self.seats = seats
        self._views: dict[int | None, Json] = {}

    def view(self, seat: int | None) -> Json:
        """The VIEW_PARTS for a seat or, for None, for everyone."""
        if seat not in self._views:
            self._views[seat] = self._fetch_view(seat)
        return self._views[seat]

    def any_view(self) -> Json:
        return self.view(next(iter(self._views), None))

    def forget_views(self) -> None:
        self._views = {}

    def apply(self, seat: int, action: object) -> Answer:
        self.forget_views()
        return self._send(seat, action)

    def expect_answer(self, answer: Answer, code: str | None) -> None:
        if answer.code != code:
            raise Failure(answer.subject, self._spell(code), answer.summary).about(
                code, answer.code
            )

    @abstractmethod
    def whole_view(self, seat: int | None) -> Json:
        """All that comes with a view."""

    @abstractmethod
    def whole_event(self, seat: int | None) -> Json:
        """All that a seat, or the public, is told of the last accepted action."""

    @abstractmethod
    def event(self, seat: int) -> Json:
        """The last accepted action's `seat`, `action` and `effects`, as this seat gets them."""

    @abstractmethod
    def private_effects(self, seat: int) -> Any:
        """What the last accepted action showed to this seat alone."""

    @abstractmethod
    def progress(self, seat: int) -> Json: ...

    @abstractmethod
    def previews(self, seat: int, actions: list[Json]) -> list[Any]: ...

    @abstractmethod
    def _fetch_view(self, seat: int | None) -> Json: ...

    @abstractmethod
    def _send(self, seat: int, action: object) -> Answer: ...

    @abstractmethod
    def _spell(self, code: str | None) -> str:
        """How this kind of port would say that verdict."""


class Target(Protocol):
    """What a run needs, whatever its checks are."""

    def probe(self) -> None:
        """Raises Unreachable if there is nothing to test."""

    def delete_all(self) -> None:
        """Leaves no game behind."""


class Referee(Target, Protocol):
    def board(self, ruleset: str) -> Json: ...

    def start(self, game: Mapping[str, Any]) -> Match:
        """The game that this body for POST /v1/games makes. Earlier matches may stop working."""

    def expect_no_game(self, game: Mapping[str, Any], code: str) -> None:
        """Fails unless this body is refused with this code."""
