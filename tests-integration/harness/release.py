"""The last release, from git history, for benchmarks. It runs on today's dependencies."""

import fcntl
import subprocess
import sys
from functools import cache
from pathlib import Path

from .programs import lacking
from .service import Service

COMMIT = "8f5a181"
_ROOT = Path(__file__).parents[2]
_PACKAGES = ("rules-core", "api-service", "clients/python")


@cache
def source():
    """A folder with the files of that commit."""
    folder = _ROOT / ".tools" / f"release-{COMMIT}"
    folder.parent.mkdir(exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Tests run in several processes.
        if not folder.exists():
            archive = subprocess.run(["git", "archive", COMMIT], cwd=_ROOT, capture_output=True)
            if archive.returncode:
                lacking(f"This checkout lacks commit {COMMIT}: run `git fetch --unshallow`.")
            draft = folder.with_suffix(".draft")
            draft.mkdir(exist_ok=True)
            subprocess.run(["tar", "-x"], input=archive.stdout, cwd=draft, check=True)
            draft.rename(folder)
    return folder


def python():
    """The start of a command: Python, importing that release's three packages."""
    path = ":".join(str(source() / package / "src") for package in _PACKAGES)
    return ["env", f"PYTHONPATH={path}", sys.executable, "-P"]


def service(folder, env=None, workers=2, flags=()):
    return Service(folder, env, workers, flags, [*python(), "-m", "signalbox_api"])
