"""Players that work from a seat's view alone."""

from .._kernel.bot import Bot
from .._kernel.errors import InvalidInput, one_of, quote
from .._registry import definition

__all__ = ["Bot", "make_bot"]


def make_bot(ruleset: str, name: str, seed: int | str = 0) -> Bot:
    """A `random`, `greedy` or `expert` bot. An expert may need the extra `bots`."""
    bots = definition(ruleset).bots
    if not isinstance(name, str) or name not in bots:
        raise InvalidInput("/bot", f"Must be one of {one_of(bots)}, not {quote(name)}.")
    try:
        return bots[name](seed)
    except ModuleNotFoundError as error:
        advice = f"The {name} bot needs {error.name}: install signalbox-rules with its extra, bots."
        raise ModuleNotFoundError(advice, name=error.name) from error
