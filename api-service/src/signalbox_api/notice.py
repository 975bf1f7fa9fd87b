"""The private Redis's latest trouble, passed from the supervisor to the workers for /readyz."""

import os
from contextlib import suppress
from pathlib import Path

_VARIABLE = "_SIGNALBOX_NOTICE_FILE"
_SIZE = 1000


class Notice:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "notice"
        # Its space is taken now, as the trouble may be that the disk is full.
        self._path.write_bytes(b" " * _SIZE)
        self.environ = {_VARIABLE: str(self._path)}

    def post(self, text: str) -> None:
        with suppress(OSError), self._path.open("r+b") as file:
            file.write(text.encode().ljust(_SIZE))


def read_notice() -> list[str]:
    with suppress(KeyError, OSError):
        if text := Path(os.environ[_VARIABLE]).read_text().strip():
            return [text]
    return []
