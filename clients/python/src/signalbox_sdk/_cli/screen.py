"""Reading and writing the terminal, or the pipes that stand in for it."""

import codecs
import io
import os
import select
import sys
import unicodedata
from contextlib import suppress
from typing import Any, TypeVar, cast

from rich.console import RenderableType
from rich.text import Text

from .._terminal import console, plain

T = TypeVar("T")

BRAILLE = 0x2800

_ASCII = dict(zip("○△□⬠◎━┃─│╲╱┄┆→–…×★•", "o^#P@=H-|\\/.:>-~x*o", strict=True))
_ASCII |= {chr(BRAILLE + dots): "." for dots in range(256)}


class Quit(Exception):
    """The player has asked to stop, or the input has ended."""


class Screen:
    def __init__(self) -> None:
        self._console = console()

    @property
    def width(self) -> int:
        return self._console.width

    def show(self, *blocks: RenderableType) -> None:
        """Prints blocks that are made of scrubbed text."""
        for block in blocks:
            self._console.print(block)

    def say(self, text: str = "", style: str = "") -> None:
        """Prints one line of any text. It is not wrapped, so that links can be copied."""
        self._console.print(Text(plain(text), style), soft_wrap=True)

    @property
    def interactive(self) -> bool:
        """Whether `has_line` works: `select` takes a terminal only on POSIX."""
        return os.name == "posix" and sys.stdin.isatty()

    def has_line(self) -> bool:
        return bool(select.select([sys.stdin], [], [], 0)[0])

    def read_line(self) -> str:
        """The line that `has_line` found. `input` would show it a second time."""
        if not (line := sys.stdin.readline()):
            raise Quit
        return line.strip()

    def ask(self, prompt: str) -> str:
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  Importing it gives input() its line editing.
        try:
            answer = input(prompt)
        except EOFError:
            self.say()
            raise Quit from None
        except KeyboardInterrupt:
            self.say()
            raise
        if not sys.stdin.isatty():
            self.say(answer)
        return answer.strip()


def warn(text: str) -> None:
    console(stderr=True).print(plain(f"signalbox: {text}"), soft_wrap=True)


def scrub(data: T) -> T:
    """A copy of JSON data in which all text is safe to print. Whatever is shown passes here."""
    value: Any = data
    if isinstance(value, dict):
        value = {plain(key): scrub(item) for key, item in value.items()}
    elif isinstance(value, list):
        value = [scrub(item) for item in value]
    elif isinstance(value, str):
        value = plain(value)
    return cast(T, value)


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.replace("ø", "o"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def prepare_streams() -> None:
    """Lets the command run with a closed stream, or one that cannot carry Unicode."""
    codecs.register_error("signalbox", _nearest_ascii)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if mode == "r" else "signalbox")


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = "".join(_ASCII.get(c) or unaccented(c) for c in error.object[error.start : error.end])
    return text.encode("ascii", "replace").decode(), error.end
