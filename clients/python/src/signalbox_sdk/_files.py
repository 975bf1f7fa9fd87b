"""Reads JSON files however an editor, a shell or another program saved them."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

# Files that were joined keep their byte-order marks, and DOS tools end a file with Ctrl-Z.
_GAP = re.compile(r"[\s\ufeff\x1a\x1e]*")
_SURROGATE = re.compile("[\ud800-\udfff]")


class FileError(Exception):
    """A file that cannot be used. The message names the file, the line if known, and the cause."""

    def __init__(self, path: Path, line: int | None, cause: str) -> None:
        super().__init__(f"{path}: {cause}" if line is None else f"{path}, line {line}: {cause}")
        self.path = path
        self.line = line
        self.cause = cause


@dataclass(frozen=True)
class Document:
    """One JSON object and the line (from 1) where it starts."""

    value: dict[str, Any]
    path: Path
    line: int


def read_documents(path: Path) -> list[Document]:
    """Every object in a file: one, a list of them, JSON Lines, or several one after another.

    Raises FileError unless the file holds at least one object and nothing else.
    """
    try:
        data = path.read_bytes()
    except OSError as error:
        raise FileError(path, None, f"cannot be read ({error.strerror or error})") from None
    return parse_documents(path, data)


def parse_documents(path: Path, data: bytes) -> list[Document]:
    """`read_documents` for bytes that have been read already."""
    documents = _Reader(path, _decode(path, data)).read()
    if not documents:
        raise FileError(path, None, "holds no JSON object")
    return documents


def _decode(path: Path, data: bytes) -> str:
    # What `json.loads` does with bytes. It cannot be called, as a file may hold many documents.
    try:
        return _one_kind_of_newline(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        before = _one_kind_of_newline(error.object[: error.start].decode(error.encoding))
        cause = f"is not valid {error.encoding.upper()} text; save the file as UTF-8"
        raise FileError(path, before.count("\n") + 1, cause) from None


def _one_kind_of_newline(text: str) -> str:
    return re.sub(r"\r*\n|\r", "\n", text)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON value")


def _finite(text: str) -> float:
    if (number := float(text)) in (float("inf"), float("-inf")):
        raise ValueError(f"the number {text} is too large")
    return number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value: dict[str, Any] = {}
    for key, item in pairs:
        # json would keep the last one, and silently drop what the author wrote first.
        if key in value:
            raise ValueError(f'the key "{key}" appears twice in one object')
        value[key] = item
    return value


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_constant=_refuse_constant, parse_float=_finite
)


class _Reader:
    """Walks the top level itself, so that each item of a list knows its own line."""

    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._text = text
        self._position = 0
        self._line = 1

    def read(self) -> list[Document]:
        documents = []
        while start := self._peek():
            documents += self._list() if start == "[" else [self._document()]
        return documents

    def _list(self) -> list[Document]:
        self._take("[")
        documents: list[Document] = []
        while not self._take("]"):
            if not self._peek():
                self._fail("the file ends before its list is closed with ]")
            if documents and not self._take(","):
                self._fail("expected a comma or ] after an item of the list")
            documents.append(self._document())
        return documents

    def _document(self) -> Document:
        if (start := self._peek()) != "{":
            found = repr(self._text[self._position :].partition("\n")[0][:20])
            self._fail(f"expected a JSON object, found {found if start else 'the end of the file'}")
        try:
            value, end = _DECODER.raw_decode(self._text, self._position)
            if _SURROGATE.search(json.dumps(value, ensure_ascii=False)):
                raise ValueError("a \\u escape gives only half of a character")
        except json.JSONDecodeError as error:
            raise FileError(self._path, error.lineno, self._explain(error)) from None
        except RecursionError:
            self._fail("the object that starts here is nested too deeply")
        except ValueError as error:
            self._fail(f"in the object that starts here, {error}")
        document = Document(value, self._path, self._line)
        self._move_to(end)
        return document

    def _explain(self, error: json.JSONDecodeError) -> str:
        if not self._text[error.pos :].strip():
            return f"the file ends inside the object that starts on line {self._line}"
        reason = error.msg.removesuffix(" at")
        cause = f"not valid JSON: {reason[0].lower()}{reason[1:]} at column {error.colno}"
        if error.lineno != self._line:
            cause += f" (in the object that starts on line {self._line})"
        return cause

    def _peek(self) -> str:
        """Skips white space and gives the next character, or "" at the end."""
        gap = _GAP.match(self._text, self._position)
        assert gap is not None
        self._move_to(gap.end())
        return self._text[self._position : self._position + 1]

    def _take(self, character: str) -> bool:
        found = self._peek() == character
        if found:
            self._move_to(self._position + 1)
        return found

    def _move_to(self, position: int) -> None:
        self._line += self._text.count("\n", self._position, position)
        self._position = position

    def _fail(self, cause: str) -> NoReturn:
        raise FileError(self._path, self._line, cause) from None
