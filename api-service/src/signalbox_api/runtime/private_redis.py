"""A durable Redis of the service's own, in its data directory and on a Unix socket."""

import os
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from .. import clock, logs
from . import children
from .children import CannotStart
from .data_directory import SOCKET_NAME, DataDirectory, try_lock
from .redis_programs import find_servers

_FLAGS = {
    "port": "0",
    "unixsocket": SOCKET_NAME,
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-use-rdb-preamble": "no",  # Any Redis or Valkey can read plain commands.
    "save": "",
    "maxmemory-policy": "noeviction",
}
# Words of Redis's log, and what they mean for the operator.
_TROUBLES = {
    "No space left": "The disk of the data directory was full, so moves were refused. Free space.",
    "Error writing to the AOF": "Redis could not write to its disk, which may be full.",
    "Short write while writing": "Redis could not write to its disk, which may be full.",
    "short read while loading": (
        "The append-only file was truncated, and Redis dropped its unfinished last write. After a"
        " crash, nobody was told that it counted. If the file was cut otherwise, restore a backup."
    ),
}
_OTHER_FORMAT = ("Can't handle RDB format", "Wrong signature", "Bad file format reading")


class PrivateRedis:
    def __init__(self, data_dir: Path, report: Callable[[str], None] = lambda text: None) -> None:
        self.directory = DataDirectory(data_dir)
        self._report = report
        self._process: subprocess.Popen[bytes] | None = None
        self._troubles: dict[str, int] = {}  # each with when it was last seen

    @property
    def url(self) -> str:
        return f"unix://{quote(str(self.directory.socket))}"

    def start(self) -> None:
        """Returns once Redis has loaded its games."""
        self.directory.take()
        for server in find_servers():
            if (last_words := self._run(server)) is None:
                if self.directory.has_binary_files:
                    self._ask(b"BGREWRITEAOF")
                return
            if not (
                self.directory.has_binary_files and any(w in last_words for w in _OTHER_FORMAT)
            ):
                raise CannotStart(f"Redis stopped at once. Its log ends: {_ending(last_words)}")
        raise CannotStart(
            f"{server} cannot read the games in {self.directory.path}. Valkey or a newer Redis"
            " seems to have written them, so do not repair them. Start once with that server first"
            " on PATH, and the files become ones that any server opens."
        )

    def keep_running(self) -> None:
        stopped = not self._running
        said = self._read_log()
        if stopped:
            logs.write("error", "The private Redis has stopped. Restarting", cause=_ending(said))
            self.start()

    def stop(self) -> None:
        if self._process is not None:
            children.stop([self._process], 10)
            self._read_log()

    @property
    def _running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def _run(self, server: str) -> str | None:
        """None if it started, and otherwise what it said."""
        with self._outwait_last_server() as lock:
            for draft in self.directory.path.glob("temp-rewriteaof-*"):
                draft.unlink()  # A rewrite was killed, and its names would never be erased.
            self._process = children.start(
                [server, *(x for name, value in _FLAGS.items() for x in (f"--{name}", value))],
                cwd=self.directory.path,
                env=os.environ | {"LC_ALL": "C"},  # Redis exits if LANG names a missing locale.
                pass_fds=[lock.fileno()],
                start_new_session=True,  # Ctrl-C must not stop Redis before the workers.
                stdout=subprocess.PIPE,  # On a full disk, a file would miss the cause.
                stderr=subprocess.STDOUT,
            )
        assert self._process.stdout
        os.set_blocking(self._process.stdout.fileno(), False)
        said = ""
        while self._ask(b"PING") != b"+PONG":
            if not self._running:
                return said + self._read_log()
            said += self._read_log()
            time.sleep(0.02)
        self._read_log()
        return None

    def _read_log(self) -> str:
        """What Redis has said since the last call. It is kept in redis.log."""
        assert self._process and self._process.stdout
        data = b""
        with suppress(BlockingIOError):
            while part := os.read(self._process.stdout.fileno(), 65536):
                data += part
        if data:
            with suppress(OSError), open(self.directory.path / "redis.log", "ab") as log:
                log.write(data)
        said = data.decode(errors="replace")
        if trouble := next((text for words, text in _TROUBLES.items() if words in said), None):
            logs.write("error", trouble)
            self._troubles[trouble] = clock.now()
            self._report(" ".join(f"{clock.rfc3339(at)}: {t}" for t, at in self._troubles.items()))
        return said

    def _outwait_last_server(self) -> IO[bytes]:
        """Redis inherits this lock, so it is free only when no server is left from a crash."""
        folder = self.directory.path
        lock = open(folder / "redis.lock", "wb")  # noqa: SIM115
        give_up_at = time.monotonic() + 30
        while not try_lock(lock):
            if time.monotonic() > give_up_at:
                raise CannotStart(f"An earlier Redis still uses {folder}. Stop it first.")
            self._ask(b"SHUTDOWN")
            time.sleep(0.1)
        return lock

    def _ask(self, command: bytes) -> bytes:
        with suppress(OSError), socket.socket(socket.AF_UNIX) as link:
            link.settimeout(1)
            link.connect(str(self.directory.socket))
            link.sendall(command + b"\r\n")
            return link.recv(64).strip()
        return b""


def _ending(log: str) -> str:
    return " ".join(log.splitlines()[-3:])
