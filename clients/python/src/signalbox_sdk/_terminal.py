"""Keeps text from users, files and servers from controlling the terminal."""

import re
import unicodedata
from typing import IO

from rich.console import Console

_LINE_BREAKS = re.compile("\r\n|[\t\n\v\f\r\x85\u2028\u2029]")
# Embeddings, overrides, isolates and marks. Joiners stay: scripts and emoji need them.
_BIDI_CONTROLS = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)


def plain(text: object) -> str:
    """The text on one line, with each control character spelled out, as in `\\x1b`.

    Square brackets are kept, so print the result through `console()` or inside a `rich.text.Text`.
    """
    return "".join(map(_visible, _LINE_BREAKS.sub(" ", str(text))))


def console(*, stderr: bool = False, file: IO[str] | None = None) -> Console:
    """A console that never reads a string as markup or emoji codes. Style with `Text`."""
    return _Console(file=file, stderr=stderr, markup=False, emoji=False, highlight=False)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with 1, which here means that a check failed.
        self.quiet = True
        raise BrokenPipeError


def _visible(character: str) -> str:
    if character in _BIDI_CONTROLS or unicodedata.category(character) in ("Cc", "Cs"):
        return character.encode("unicode_escape").decode("ascii")
    return character
