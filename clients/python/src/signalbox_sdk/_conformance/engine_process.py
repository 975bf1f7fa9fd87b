"""An engine's process: one line out and one line back, bounded in time and size."""

import os
import signal
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from time import monotonic
from typing import IO, cast

_LONGEST_LINE = 16 * 2**20
_LINES_KEPT = 15
_LONGEST_ERROR_LINE = 500
_GRACE = 1.0  # Seconds for a process that is ending to end.
_WATCH_INTERVAL = 0.1


class NoLine(Exception):
    """The engine did not answer. The message says what it did."""


class EngineProcess:
    def __init__(self, command: str, timeout: float) -> None:
        # Through a shell and in its own group, so that `cd port && cargo run` works and stops.
        self._process = subprocess.Popen(
            command,
            shell=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(IO[bytes], self._process.stdout)
        self._timeout = timeout
        self._deadline = float("inf")
        self._late = False
        self._closed = threading.Event()
        self._errors: deque[bytes] = deque(maxlen=_LINES_KEPT)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        threading.Thread(target=self._watch, daemon=True).start()

    def exchange(self, line: bytes) -> bytes:
        self._deadline = monotonic() + self._timeout
        with suppress(OSError):  # If it has ended, what it printed before says more.
            self._input.write(line + b"\n")
            self._input.flush()
        reply = self._output.readline(_LONGEST_LINE)
        self._deadline = float("inf")
        if self._late:
            advice = "does it end each reply with a newline, and flush it?"
            raise NoLine(f"no line within {self._timeout:g} s; {advice}")
        if len(reply) == _LONGEST_LINE:
            raise NoLine("a line of more than 16 MiB")
        if not reply:
            raise NoLine(self._how_it_ended())
        return reply

    def last_errors(self) -> list[str]:
        """The end of its standard error, which is whole once the process is closed."""
        return [line.decode("utf-8", "replace").rstrip() for line in list(self._errors)]

    def close(self) -> None:
        if self._closed.is_set():
            return
        self._closed.set()
        try:
            with suppress(OSError):
                self._input.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE)
        finally:
            self._kill()
        self._process.wait()
        self._output.close()
        self._listener.join(_GRACE)

    def _how_it_ended(self) -> str:
        try:
            code = self._process.wait(_GRACE)
        except subprocess.TimeoutExpired:
            return "the engine closed its standard output"
        how = f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"
        return f"the engine {how}"

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stderr) as errors:
            self._errors.extend(iter(lambda: errors.readline(_LONGEST_ERROR_LINE), b""))

    def _watch(self) -> None:
        """Killing a late engine frees `exchange`, which so needs no thread between the pipes."""
        while not self._closed.wait(_WATCH_INTERVAL):
            if monotonic() > self._deadline:
                self._late = True
                self._kill()

    def _kill(self) -> None:
        if sys.platform == "win32":
            subprocess.run(f"taskkill /f /t /pid {self._process.pid}", capture_output=True)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
