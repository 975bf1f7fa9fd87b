"""Positions for testing a frontend: the moments that are hard to reach by hand."""

import gzip
import json
from pathlib import Path

from .boards import RULESETS, board_of
from .fields import FACTS


def positions_file(ruleset: str) -> Path:
    return FACTS / f"{ruleset}-positions.jsonl.gz"


def export_positions(folder: Path) -> None:
    """Writes RULESET/board.json, RULESET/NAME.json for each position, and a list of them."""
    index = ["# Positions", "", "Post one to `/v1/games`, and take the seats' tokens.", ""]
    for ruleset in RULESETS:
        _write(folder / ruleset / "board.json", board_of(ruleset))
        for line in gzip.decompress(positions_file(ruleset).read_bytes()).splitlines():
            position = json.loads(line)
            name = f"{ruleset}/{position['name']}.json"
            _write(folder / name, position["game"])
            index.append(f"- `{name}`: {position['description']}")
    (folder / "README.md").write_text("\n".join(index) + "\n", "utf-8")


def _write(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=2) + "\n", "utf-8")
