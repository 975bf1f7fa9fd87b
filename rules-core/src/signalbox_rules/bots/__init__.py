"""Players that work from a seat's view alone."""

from .._kernel.bot import Bot
from .._kernel.reading import read_choice
from .._registry import definition

__all__ = ["Bot", "make_bot"]


def make_bot(
    ruleset: str, name: str, seed: int | str = 0, *, rules_version: int | None = None
) -> Bot:
    """One of `Ruleset.bots`, by name. An expert may need the extra `bots`."""
    rules = definition(ruleset, rules_version)
    name = read_choice(name, rules.bots, "/bot")
    try:
        bot = rules.bots[name](seed)
    except ModuleNotFoundError as error:
        advice = f"The {name} bot needs {error.name}: install signalbox-rules with its extra, bots."
        raise ModuleNotFoundError(advice, name=error.name) from error
    bot._actions = rules.actions
    return bot
