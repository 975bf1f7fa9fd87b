"""The reference engine, as a command and in this process."""

import shlex
import sys

from signalbox_sdk._conformance.boards import RULESETS
from signalbox_sdk._conformance.engine import EngineReferee

COMMAND = f"{shlex.quote(sys.executable)} -m signalbox_rules.engine"


def answerer(rulesets=RULESETS):
    """From a request's line to its reply's, over the rules that an import gives now."""
    from signalbox_rules import engine, get_ruleset

    for ruleset in rulesets:
        get_ruleset(ruleset)
    answer = engine._Engine().answer
    return lambda line: answer(line).encode()


def in_process():
    return EngineReferee(answerer())
