"""Players that work from a seat's view alone."""

from .._kernel.bot import Bot
from .._kernel.reading import read_choice
from .._registry import definition

__all__ = ["Bot", "make_bot"]


def make_bot(
    ruleset: str, name: str, seed: int | str = 0, *, rules_version: int | None = None
) -> Bot:
    """A `random`, `greedy` or `expert` bot. An expert may need the extra `bots`."""
    bots = definition(ruleset, rules_version).bots
    name = read_choice(name, bots, "/bot")
    try:
        return bots[name](seed)
    except ModuleNotFoundError as error:
        advice = f"The {name} bot needs {error.name}: install signalbox-rules with its extra, bots."
        raise ModuleNotFoundError(advice, name=error.name) from error
