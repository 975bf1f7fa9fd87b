"""What the command keeps on disk: seats to go back to, and records."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from .._files import FileError, read_documents
from ..types import GameRecord
from .screen import warn


@dataclass(frozen=True)
class SavedSeat:
    url: str
    game_id: str
    token: str
    ruleset: str = ""
    name: str = ""
    invite: str | None = None
    host_token: str | None = None

    def save(self) -> None:
        """Replaces the seat's file in one step. Only its owner can read it."""
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=self._path.parent, delete=False) as file:
            json.dump({"format": 1, **asdict(self)}, file)
        os.replace(file.name, self._path)

    def forget(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    @property
    def _path(self) -> Path:
        # A hash, as the id comes from a server and must not choose the path.
        name = hashlib.sha256(f"{self.game_id}/{self.token}".encode()).hexdigest()[:32]
        return _folder() / f"{name}.json"


def saved_seats() -> list[SavedSeat]:
    """The latest first."""
    seats = []
    for path in _folder().glob("*.json"):
        try:
            value = read_documents(path)[0].value
            known = {f.name: value[f.name] for f in fields(SavedSeat) if value.get(f.name)}
            seat = SavedSeat(**{name: str(item) for name, item in known.items()})
            seats.append((path.stat().st_mtime, seat))
        except (FileError, OSError, TypeError):
            warn(f"warning: {path} is not a saved seat")
    return [seat for _, seat in sorted(seats, key=lambda pair: -pair[0])]


def _folder() -> Path:
    state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
    return Path(state) / "signalbox" / "seats"


def check_record_file(path: Path | None) -> None:
    """Fails before the game instead of after it."""
    if path is not None:
        _append(path, "")


def add_record(path: Path, record: GameRecord) -> None:
    _append(path, json.dumps(record) + "\n")


def _append(path: Path, text: str) -> None:
    try:
        with path.open("a", encoding="ascii") as file:
            file.write(text)
    except OSError as error:
        raise FileError(path, None, f"cannot be written ({error.strerror or error})") from None
