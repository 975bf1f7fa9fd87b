"""One fault, and the rules loaded with it. No file is changed."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from pathlib import Path

import signalbox_rules

RULES = Path(signalbox_rules.__file__).parent


@dataclass(frozen=True)
class Mutant:
    kind: str  # "board" for a fact of the rules, "drawing" for the rest of a board, or "code"
    path: Path
    name: str
    text: Callable[[], str]  # the file with the fault
    hint: str = ""  # cases that hold this text are tried first
    reached: bool = True

    @property
    def rulesets(self):
        folder = self.path.relative_to(RULES).parts[0]
        return ["london", "europe"] if folder == "_kernel" else [folder]

    def install(self):
        """From now on this process imports the faulty rules. Call it in a forked child."""
        text, target = self.text(), self.path
        get_code, read_bytes, read_text = SourceFileLoader.get_code, Path.read_bytes, Path.read_text
        SourceFileLoader.get_code = lambda loader, name: (
            compile(text, loader.path, "exec")
            if loader.path == str(target)
            else get_code(loader, name)
        )
        Path.read_bytes = lambda path: text.encode() if path == target else read_bytes(path)
        Path.read_text = lambda path, *how, **more: (
            text if path == target else read_text(path, *how, **more)
        )
        forget_rules()


def forget_rules():
    for name in [name for name in sys.modules if name.partition(".")[0] == "signalbox_rules"]:
        del sys.modules[name]
