"""Reads a game's stream in a thread, so that the keyboard can be heard during a wait."""

from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread, current_thread

from .._client import Client
from ..types import GameUpdate

_GLANCE_SECONDS = 0.1


class Reader(Thread):
    def __init__(self, client: Client, game_id: str, token: str | None, after: int) -> None:
        super().__init__(daemon=True)
        self.wanted = True
        self.awaited = False
        self._version = after
        self._stream = client.follow(game_id, token=token, after=after, progress=token is not None)
        self._updates: SimpleQueue[GameUpdate | Exception] = SimpleQueue()
        self.start()

    def run(self) -> None:
        try:
            for update in self._stream:
                if not self.wanted:
                    break
                if update["game"]["version"] != self._version:
                    self._version = update["game"]["version"]
                    self._updates.put(update)
            self._stream.close()
        except Exception as error:
            self._updates.put(error)

    def take(self, interrupted: Callable[[], bool]) -> GameUpdate | None:
        """The next change, or None if interrupted first. Raises what ended the stream."""
        self.awaited = True
        try:
            while not interrupted():
                with suppress(Empty):
                    if isinstance(update := self._updates.get(timeout=_GLANCE_SECONDS), Exception):
                        raise update
                    return update
            return None
        finally:
            self.awaited = False


def in_background() -> bool:
    """Whether this thread is a reader that nobody waits for. Its news would break into a prompt."""
    thread = current_thread()
    return isinstance(thread, Reader) and not thread.awaited
