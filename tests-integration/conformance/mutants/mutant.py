"""One fault, and the rules loaded with it. No file is changed."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from pathlib import Path

import signalbox_rules

RULES = Path(signalbox_rules.__file__).parent
# Importing no more than this again makes a board fault several times cheaper.
_READS_THE_BOARD = {
    "europe": "signalbox_rules.europe._definition",
    "london": "signalbox_rules.london",
}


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
        if self.kind == "code":
            forget_rules()  # The reference goes on with the modules that it has.
        else:
            forget_rules(_READS_THE_BOARD[self.rulesets[0]])
            sys.modules["signalbox_rules._registry"]._built_in.cache_clear()


def forget_rules(prefix="signalbox_rules"):
    for name in [name for name in sys.modules if name.startswith(prefix)]:
        del sys.modules[name]
