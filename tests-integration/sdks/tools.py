"""Paths and commands that the clients' tests share."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYTHON_SDK = ROOT / "clients" / "python"
TYPESCRIPT_SDK = ROOT / "clients" / "typescript"


def run(*command, cwd, **env):
    """The command's output. The test fails, showing that output, unless it succeeds."""
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | env, capture_output=True, encoding="utf-8", timeout=170
    )
    assert done.returncode == 0, f"{command}:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def examples(package, language):
    """The code blocks of a package's README."""
    readme = (package / "README.md").read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", readme, re.DOTALL | re.MULTILINE)
