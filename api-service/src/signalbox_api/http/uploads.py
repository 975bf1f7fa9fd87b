"""Receives request bodies, and bounds the memory that unfinished ones take in a worker."""

from collections import Counter
from wsgiref.types import WSGIEnvironment

from gunicorn.http.errors import ParseException

from ..problems import Problem
from ..settings import Settings
from ..time_limit import TimeLimit
from .limits import client_address

MOST_BYTES = 1024 * 1024
PIECE_BYTES = 8192  # A body's first piece is not counted, so that a move always gets through.
_MOST_HELD = 32 * MOST_BYTES
_MOST_HELD_FOR_AN_ADDRESS = 8 * MOST_BYTES
_UPLOAD_SECONDS = 30


class Uploads:
    """It counts the bytes that have come, as to announce a large body costs a client nothing."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._held: Counter[str] = Counter()  # bytes, by address

    def receive(self, environ: WSGIEnvironment) -> bytes:
        announced = int(environ.get("CONTENT_LENGTH") or 0)
        if announced > MOST_BYTES:
            raise _too_large()
        try:
            with TimeLimit(_UPLOAD_SECONDS):
                data: bytes = environ["wsgi.input"].read(PIECE_BYTES)
                if len(data) == PIECE_BYTES:
                    data = self._receive_rest(environ, data)
        except (OSError, ParseException):
            raise _cut_short() from None
        if len(data) < announced:  # gunicorn takes a closed connection for the body's end.
            raise _cut_short()
        return data

    def _receive_rest(self, environ: WSGIEnvironment, first: bytes) -> bytes:
        address, pieces, counted = client_address(environ, self._settings), [first], 0
        try:
            while piece := environ["wsgi.input"].read(PIECE_BYTES):
                if len(first) + counted + len(piece) > MOST_BYTES:
                    raise _too_large()
                self._hold(address, len(piece))
                counted += len(piece)
                pieces.append(piece)
            return b"".join(pieces)
        finally:
            pieces.clear()  # A refusal's traceback would keep them.
            self._held -= Counter({address: counted})

    def _hold(self, address: str, size: int) -> None:
        if self._held[address] + size > _MOST_HELD_FOR_AN_ADDRESS:
            detail = "Too many large requests from your address are under way. Send fewer at once."
            raise Problem("rate_limited", detail)
        if self._held.total() + size > _MOST_HELD:
            raise Problem("busy", "Too many large requests are under way. Try again shortly.")
        self._held[address] += size


def _too_large() -> Problem:
    return Problem("too_large", "The body is larger than 1 MiB.")


def _cut_short() -> Problem:
    return Problem("malformed_json", "The body did not arrive whole.")
