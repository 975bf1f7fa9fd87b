"""Writes the SDKs' generated files from api-service/openapi.json, or checks them with --check."""

import subprocess
import sys
from pathlib import Path

import python_commands
import python_types
import typescript_commands

CLIENTS = Path(__file__).parents[1]
SOURCES = {
    "python/src/signalbox_sdk/types.py": python_types.source,
    "python/src/signalbox_sdk/_commands.py": python_commands.source,
    "typescript/src/commands.ts": typescript_commands.source,
}


def tidied(code: str, target: Path) -> str:
    for command in (["format"], ["check", "--quiet", "--fix-only"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--stdin-filename", str(target)]
        code = subprocess.check_output(ruff, input=code, encoding="utf-8", cwd=CLIENTS)
    return code


for name, source in SOURCES.items():
    target = CLIENTS / name
    code = tidied(source(), target) if target.suffix == ".py" else source()
    if "--check" not in sys.argv:
        target.write_text(code, "utf-8")
    elif target.read_text("utf-8") != code:
        sys.exit(f"{target} is out of date. Run `make openapi`.")
