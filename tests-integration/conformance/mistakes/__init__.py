"""Plausible mistakes in the JavaScript port, each a small patch, to measure the kit against.

A file holds one kind. A mistake is a line `name, file: what is wrong`, then one or more edits:
a `-` line with text that the file has exactly once, and the `+` lines that replace it.
"""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
PORT = HERE.parent / "port"
CAUGHT_BY = HERE / "caught-by.json"


@dataclass(frozen=True)
class Mistake:
    kind: str
    name: str
    file: str
    summary: str
    edits: tuple[tuple[str, str], ...]

    def write_port(self, folder: Path) -> None:
        """Copy the port to the folder, with this mistake in it."""
        shutil.copytree(PORT, folder, dirs_exist_ok=True)
        source = (PORT / self.file).read_text("utf-8")
        for old, new in self.edits:
            if source.count(old) != 1:
                raise ValueError(f"{self.name}: {self.file} has {old!r} {source.count(old)} times")
            source = source.replace(old, new)
        (folder / self.file).write_text(source, "utf-8")


def _read(kind: str, block: str) -> Mistake:
    head, patch = block.split("\n", 1)
    name, file, summary = re.split(", |: ", head, maxsplit=2)
    edits = tuple(
        (old, re.sub(r"^\+ ?", "", new, flags=re.M).rstrip("\n"))
        for old, new in re.findall(r"^- (.*)\n((?:\+.*\n?)+)", patch, flags=re.M)
    )
    return Mistake(kind, name, file, summary, edits)


def caught_by() -> dict[str, str]:
    """For each mistake, the case that caught it when `make mistakes` last ran."""
    return json.loads(CAUGHT_BY.read_text("utf-8"))


def all_mistakes() -> list[Mistake]:
    return [
        _read(path.stem, block)
        for path in sorted(HERE.glob("*.txt"))
        for block in path.read_text("utf-8").split("\n\n")
    ]
