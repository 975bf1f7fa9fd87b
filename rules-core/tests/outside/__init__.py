"""Ruleset packages from outside the library, for tests."""

import shutil
from pathlib import Path

STONES = Path(__file__).with_name("stones.py")


def install(folder, package, entry_point, source=None):
    """Lay a package out as pip would. It is installed while `folder` is on the PYTHONPATH."""
    module = package.replace("-", "_")
    about = folder / f"{module}-1.0.dist-info"
    about.mkdir(parents=True, exist_ok=True)
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    entry = f"[signalbox.rulesets]\n{module} = {module}:{entry_point}\n"
    (about / "entry_points.txt").write_text(entry)
    if source is None:
        shutil.copy(STONES, folder / f"{module}.py")
    else:
        (folder / f"{module}.py").write_text(source)
    return folder
