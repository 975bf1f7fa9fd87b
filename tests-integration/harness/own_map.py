"""The example map, built and installed as its user would, but in a folder of its own."""

import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "rules-core" / "examples" / "own-map"


def install(folder):
    """Returns the environment in which a process finds the ruleset `islands`."""
    pip = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable]
    subprocess.run([*pip, "--quiet", "--no-deps", "--target", folder, EXAMPLE], check=True)
    return {"PYTHONPATH": str(folder)}
