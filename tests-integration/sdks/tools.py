"""Paths and commands that the clients' tests share."""

import os
import subprocess

from harness.manual import ROOT

PYTHON_SDK = ROOT / "clients" / "python"
TYPESCRIPT_SDK = ROOT / "clients" / "typescript"


def run(*command, cwd, **env):
    """The command's output. The test fails, showing that output, unless it succeeds."""
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | env, capture_output=True, encoding="utf-8", timeout=170
    )
    assert done.returncode == 0, f"{command}:\n{done.stdout}\n{done.stderr}"
    return done.stdout
