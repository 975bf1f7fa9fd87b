"""Refusals. Each is declared once, as the function that puts its params into English."""

import inspect
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Annotated, Any, ParamSpec, TypedDict, get_type_hints

from .errors import IllegalAction, printable

P = ParamSpec("P")

MOST_SUGGESTIONS = 3
_LEAST_LIKENESS = 0.5

Suggestions = Annotated[list[str], "The nearest ids, best first. Empty if none is near."]


def camel_case(name: str) -> str:
    return name.title().replace("_", "")


class Refusals:
    """The refusals of one game, in the order in which they are checked."""

    def __init__(self) -> None:
        # By code, a TypedDict of the params, whose docstring is the code's meaning.
        self.params: dict[str, Any] = {}

    def add(self, sentence: Callable[P, str]) -> Callable[P, IllegalAction]:
        """The function's name is the code, its docstring the meaning, and its arguments the params.

        So the English can say nothing that an app could not say in another language.
        """
        code, fields = sentence.__name__, get_type_hints(sentence, include_extras=True)
        fields.pop("return", None)
        for name, argument in inspect.signature(sentence).parameters.items():
            if name not in fields or argument.default is not argument.empty:
                raise TypeError(f"The param {name} of {code} needs an annotation, and no default.")
        shape = TypedDict(f"{camel_case(code)}Params", fields)  # type: ignore[misc]
        shape.__doc__ = inspect.cleandoc(sentence.__doc__ or "")
        self.params[code] = shape

        def refusal(*args: P.args, **kwargs: P.kwargs) -> IllegalAction:
            params = dict(zip(fields, args, strict=False), **kwargs)
            return IllegalAction(code, sentence(*args, **kwargs), params)

        return refusal


TURN_REFUSALS = Refusals()


@TURN_REFUSALS.add
def game_over() -> str:
    """The game has ended."""
    return "The game is over."


@TURN_REFUSALS.add
def not_your_turn(to_act: Annotated[list[int], "The seats that the game waits for."]) -> str:
    """The seat is not to act."""
    others = "another player" if len(to_act) == 1 else f"{len(to_act)} other players"
    return f"It is not your turn: the game waits for {others}."


def echo(text: str) -> str:
    """A caller's text for `params`: short, and safe to write anywhere."""
    return printable(text[:64])


def suggest(wanted: str, spellings: Mapping[str, Iterable[str]]) -> list[str]:
    """The ids nearest to what was asked for, by the best of each one's spellings and itself."""
    matcher = SequenceMatcher(b=_letters(wanted[:64]))

    def likeness(spelling: str) -> float:
        matcher.set_seq1(spelling)
        if matcher.real_quick_ratio() < _LEAST_LIKENESS or matcher.quick_ratio() < _LEAST_LIKENESS:
            return 0
        return matcher.ratio()

    best = {
        id_: max(map(likeness, set(map(_letters, [id_, *others]))))
        for id_, others in spellings.items()
    }
    near = [id_ for id_ in best if best[id_] >= _LEAST_LIKENESS]
    return sorted(near, key=lambda id_: -best[id_])[:MOST_SUGGESTIONS]


@lru_cache(maxsize=4096)
def _letters(text: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def did_you_mean(suggestions: Sequence[str]) -> str:
    """A sentence to follow another, or nothing."""
    return f" Did you mean {either(suggestions)}?" if suggestions else ""
