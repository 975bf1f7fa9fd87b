"""A pool of processes that each answer one line of JSON with another."""

import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import orjson
from gevent.queue import LifoQueue


class ProcessPool:
    """Each process is started when it is first needed, and again if it has died."""

    def __init__(self, command: Sequence[str], size: int) -> None:
        self._command = command
        self._idle: LifoQueue[subprocess.Popen[bytes] | None] = LifoQueue(items=[None] * size)

    def ask(self, question: Any) -> Any:
        """Waits for a free process. Raises OSError if that dies before it answers."""
        process = self._idle.get()
        try:
            if process is None or process.poll() is not None:
                process = subprocess.Popen(
                    self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
                )
            assert process.stdin and process.stdout
            process.stdin.write(orjson.dumps(question) + b"\n")
            process.stdin.flush()
            answer = process.stdout.readline()
            if not answer.endswith(b"\n"):
                raise BrokenPipeError
            return orjson.loads(answer)
        except BaseException:
            if process is not None:
                process.kill()  # It may still answer, and the next caller must not get that.
                process = None
            raise
        finally:
            self._idle.put(process)


def answer_questions(answer: Callable[[Any], Any]) -> None:
    """The life of a pool's process. It ends when its parent closes the pipe, or dies."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # A bot's `print` is not an answer.
    with suppress(KeyboardInterrupt, BrokenPipeError):
        for line in sys.stdin.buffer:
            answers.write(orjson.dumps(answer(orjson.loads(line))) + b"\n")
            answers.flush()
