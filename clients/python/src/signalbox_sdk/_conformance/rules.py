"""Names the rule that a failure breaks, so that a porter knows what to mend."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise

from .expectations import Failure
from .fields import FACTS

UNCHANGED, SECRET = "unchanged", "secret"


@contextmanager
def about(*topics: object) -> Iterator[None]:
    """Gives these topics to any failure inside the block."""
    try:
        yield
    except Failure as failure:
        failure.about(*topics)
        raise


@cache
def rules_of(ruleset: str) -> dict[str, str]:
    """Each rule with its place in the docs, under every code, type and field that it decides."""
    pages = tomllib.loads((FACTS / "rules.toml").read_text("utf-8"))
    return {
        name: f"{rule} ({page}.md#{section})"
        for page in ("conformance", ruleset)
        for section, rules in pages.get(page, {}).items()
        for names, rule in rules.items()
        for name in names.split()
    }


def name_rule(ruleset: str, failure: Failure) -> None:
    """The failure's topics decide, or else the innermost field of its subject that has a rule."""
    rules = rules_of(ruleset)
    path = re.findall(r"[a-z_]+", failure.subject.rpartition(" ")[2])
    fields = [name for pair in pairwise(["", *path]) for name in (pair[1], ".".join(pair))]
    if failure.rule is None:
        names = (name for name in (*failure.topics, *reversed(fields)) if name in rules)
        failure.rule = rules.get(next(names, ""))
