"""Games recorded from independent engines. They lie beside the checkout and are not shipped."""

import json
import os
from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[3] / "shared" / "cases"


def load_cases(ruleset):
    """The ruleset's recorded games. Call it inside a test, which skips where they are missing."""
    path = CASES / f"{ruleset}.jsonl"
    if not path.exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"The recorded games are not at {path}.")
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
    assert cases
    return cases


def matches(expected, actual, key=None):
    """Objects may have more keys than expected, except a hand. Lists match item by item."""
    if isinstance(expected, dict) and key != "hand":
        return isinstance(actual, dict) and all(
            name in actual and matches(value, actual[name], name)
            for name, value in expected.items()
        )
    if isinstance(expected, list):
        return (
            isinstance(actual, list)
            and len(expected) == len(actual)
            and all(map(matches, expected, actual))
        )
    return expected == actual
