"""The private Redis's folder: who has it, and the way to its socket."""

import fcntl
import hashlib
import os
import tempfile
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO

from .children import CannotStart

SOCKET_NAME = "redis.sock"
_LONGEST_SOCKET_PATH = 100  # bytes; the systems' limits are 104 and 108


class InUse(CannotStart):
    """Another signalbox-api has the data directory."""


class DataDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self._ownership: IO[bytes] | None = None

    @property
    def has_store(self) -> bool:
        return any(self.path.glob("appendonly*"))

    @property
    def has_binary_files(self) -> bool:
        """Whether the games are in a form that only some servers can read."""
        return any(self.path.glob("appendonlydir/*.rdb"))

    @cached_property
    def socket(self) -> Path:
        """The socket is always in the folder. A path that is too long goes through a link."""
        name = f"signalbox-{os.getuid()}-{hashlib.sha256(bytes(self.path)).hexdigest()[:16]}"
        links = [Path(temporary, name, "dir") for temporary in (tempfile.gettempdir(), "/tmp")]
        way = next(
            folder
            for folder in (self.path, *links)
            if len(bytes(folder / SOCKET_NAME)) <= _LONGEST_SOCKET_PATH
        )
        if way != self.path:
            way.parent.mkdir(0o700, exist_ok=True)
            if way.parent.lstat().st_uid != os.getuid():
                raise CannotStart(f"{way.parent} is another user's. Use a shorter --data-dir.")
            with suppress(FileExistsError):
                way.symlink_to(self.path)
        return way / SOCKET_NAME

    def take(self) -> None:
        if self._ownership is not None:
            return
        try:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            lock = open(self.path / "signalbox.lock", "wb")  # noqa: SIM115
        except OSError as error:
            raise CannotStart(f"Cannot keep games in {self.path}: {error.strerror}.") from None
        if not try_lock(lock):
            lock.close()
            raise InUse(f"Another signalbox-api uses {self.path}. Give this one --data-dir.")
        self._ownership = lock


def try_lock(file: IO[bytes]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
