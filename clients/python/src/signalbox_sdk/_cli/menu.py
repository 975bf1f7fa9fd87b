"""Numbered choices that can also be picked by name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rich.table import Table as Grid
from rich.text import Text

from .screen import Quit, Screen, unaccented

_SHORTEST_PREFIX = 3
_SHORTEST_COLUMN = 6
_FILLERS = ("from", "to")


@dataclass(frozen=True)
class Choice:
    label: Text
    value: Any
    """What picking it gives, or the Menu that it opens, or a function that makes one."""
    names: Sequence[str] = ()
    """Phrases that pick it. Their words may be typed in any order, and long ones cut short."""


@dataclass(frozen=True)
class Menu:
    title: str
    choices: Sequence[Choice]
    searchable: bool = False
    """Whether its choices can be named from the menu above it."""


def words(text: str) -> list[str]:
    return re.findall(r"^-\d+|[^\W_]+|\?", unaccented(text.casefold()))


def begins(typed: str, word: str) -> bool:
    """Whether a typed word stands for this one. A1 never stands for A10."""
    return typed == word or (len(typed) >= _SHORTEST_PREFIX and word.startswith(typed))


def choose(
    screen: Screen,
    menu: Menu,
    commands: Callable[[list[str]], Any] = lambda typed: None,
    footer: str = "q quits",
    is_order: Callable[[str], bool] = lambda line: False,
) -> Any:
    """Asks until something is picked.

    Words that name no choice go to `commands`, which gives a Menu to show, a Text that answers
    them, or None.
    A line that `is_order` is given back as it was typed.
    """
    path = [menu]
    _show(screen, menu, footer)
    while True:
        if is_order(line := screen.ask("> ")):
            return line
        typed = [word for word in words(line) if word not in _FILLERS] or words(line)
        if typed in (["q"], ["quit"], ["exit"]):
            raise Quit
        if typed in ([], ["0"], ["back"]):
            path = path[:-1] or path
        elif (picked := _pick(path[-1], typed) or commands(typed)) is None:
            count = len(path[-1].choices)
            screen.say(f"That is not a choice here. Type a number from 1 to {count}.", "yellow")
            continue
        elif isinstance(picked, Text):
            screen.show(picked)
            continue
        elif not isinstance(picked := picked() if callable(picked) else picked, Menu):
            return picked
        else:
            path = [menu] if picked is menu else [*path, picked]
        _show(screen, path[-1], footer if len(path) == 1 else "Enter goes back")


def _pick(menu: Menu, typed: list[str]) -> Any:
    numbered = {str(number): choice for number, choice in enumerate(menu.choices, 1)}
    if choice := numbered.get(" ".join(typed)):
        return choice.value
    found = _named(menu.choices, typed) or [
        replace(inner, label=Text.assemble(f"{outer.names[0].capitalize()}: ", inner.label))
        for outer in menu.choices
        if isinstance(outer.value, Menu) and outer.value.searchable
        for inner in _named(outer.value.choices, typed)
    ]
    if len(found) > 1:
        return Menu("Which one?", found)
    return found[0].value if found else None


def _named(choices: Sequence[Choice], typed: list[str]) -> list[Choice]:
    def exact(name: list[str]) -> bool:
        return sorted(name) == sorted(typed)

    def partial(name: list[str]) -> bool:
        return all(any(begins(part, word) for word in name) for part in typed)

    for fits in (exact, partial):
        if found := [c for c in choices if any(fits(words(name)) for name in c.names)]:
            return found
    return []


def _show(screen: Screen, menu: Menu, footer: str) -> None:
    digits = len(str(len(menu.choices)))
    cells = [
        (Text(f"{number:>{digits + 1}}  ", "bold"), choice.label)
        for number, choice in enumerate(menu.choices, 1)
    ]
    fit = screen.width // (max(label.cell_len for _, label in cells) + digits + 6)
    rows = max(min(len(cells), _SHORTEST_COLUMN), -(-len(cells) // max(fit, 1)))
    # Numbers have columns of their own, so that a long label wraps beside its number.
    grid = Grid.grid()
    for row in range(rows):
        grid.add_row(*[part for cell in cells[row::rows] for part in (*cell, "   ")][:-1])
    screen.show(Text.assemble((menu.title, "bold"), (f"  ({footer})", "dim")), grid)
