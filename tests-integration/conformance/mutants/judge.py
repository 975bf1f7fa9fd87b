"""Gives each mutant its verdict, in a forked child.

The kit and `compare` are deterministic, so a mutant that gives the reference's own replies to a
case's requests would pass it. Only where a reply differs does the real check run. That halves the
cost, and changes no verdict.
"""

import json
import os
import resource
import signal
import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from tempfile import TemporaryFile

from tqdm import tqdm

from conformance.reference import answerer
from signalbox_sdk._conformance.cases import rule_checks
from signalbox_sdk._conformance.compare.search import first_difference, policies
from signalbox_sdk._conformance.engine import EngineReferee

from .mutant import forget_rules

CAUGHT, BY_BOARD, MISSED = "caught", "caught by the board's copy", "missed"
SAME, UNREACHED, NO_START = "no change seen", "never run", "does not start"
BOARD_COPY = "/board/"
BOARD_PROOFS = ("/recorded-routes/", "/recorded-tickets/", "/recorded-sections/")
HANG_SECONDS = 4  # Of CPU time, for one case or game.
MOST_MEMORY = 3 * 2**30


@dataclass(eq=False)
class Trial:
    """A case of the kit or a game of `compare`, with all that it said to the reference."""

    name: str
    ruleset: str
    run: object
    talk: list

    def __post_init__(self):
        self.requests = b"".join(request for request, _ in self.talk)

    def passes(self, answer):
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
        try:
            if any(hash(answer(request)) != reply for request, reply in self.talk):
                signal.setitimer(signal.ITIMER_VIRTUAL, 3 * HANG_SECONDS)
                self.run(EngineReferee(answer))
        except Exception:  # A failure, or a crash of the engine, which the kit reports as one.
            return False
        return True


class Judge:
    def __init__(self, games, seed, boards_only):
        self._codes = {}
        self._kills = Counter()
        forget_rules()
        checks = [(c.id, c.group.partition("/")[0], c.run) for c in rule_checks()]
        if boards_only:
            parts, games = (BOARD_COPY, *BOARD_PROOFS), 0
            checks = [check for check in checks if any(part in check[0] for part in parts)]
        self._answer = self._watch(answerer)
        self._second = EngineReferee(answerer())
        self._cases = [self._trial(*check) for check in tqdm(checks, "cases", disable=None)]
        chosen = list(policies(["london", "europe"], f"mutants-{seed}", games))
        self._games = [
            self._trial(policy.game["seed"], policy.ruleset, partial(self._compare, policy))
            for policy in tqdm(chosen, "games", disable=None)
        ]

    @property
    def called(self):
        return {(code.co_filename, code.co_firstlineno) for code in self._codes.values()}

    def _watch(self, work):
        sys.settrace(
            lambda frame, event, _: self._codes.__setitem__(id(frame.f_code), frame.f_code)
        )
        try:
            return work()
        finally:
            sys.settrace(None)

    def _trial(self, name, ruleset, run):
        talk = []

        def exchange(request):
            reply = self._watch(partial(self._answer, request))
            talk.append((request, hash(reply)))
            return reply

        run(EngineReferee(exchange))
        return Trial(name, ruleset, run, talk)

    def _compare(self, policy, referee):
        if found := first_difference(self._second, referee, policy.again()):
            raise found.failure

    def start(self, mutant):
        """Forks, and gives the child's id with the file that `verdict` reads once it has ended."""
        said = TemporaryFile(buffering=0)  # noqa: SIM115
        if child := os.fork():
            return child, said
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
            for verdict in self._verdicts(mutant):
                said.write(json.dumps(verdict).encode() + b"\n")
        finally:
            os._exit(0)

    def verdict(self, mutant, said):
        with said:
            said.seek(0)
            verdict, by = json.loads(said.read().splitlines()[-1])
        self._kills[mutant.path, mutant.hint, by] += 1
        return verdict, by

    def _verdicts(self, mutant):
        """Before each trial, the verdict if it ends there. So a hang, which kills, needs none."""
        if not mutant.reached:
            yield UNREACHED, ""
            return
        mutant.install()
        yield NO_START, ""
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
        answer = answerer(mutant.rulesets)
        for verdict, trial in self._order(mutant):
            yield verdict, trial.name
            if not trial.passes(answer):
                return
        yield SAME if mutant.kind == "code" else MISSED, ""

    def _order(self, mutant):
        """Likely killers first. The board's copy comes last, so play must catch what it can."""
        cases = [case for case in self._cases if case.ruleset in mutant.rulesets]
        copies = [(BY_BOARD, case) for case in cases if BOARD_COPY in case.name]
        hint = f'"{mutant.hint}"'.encode()

        def kills(case):
            return self._kills[mutant.path, mutant.hint, case.name]

        if mutant.kind == "drawing":
            return copies
        if mutant.kind == "board":
            proofs = [case for case in cases if any(part in case.name for part in BOARD_PROOFS)]
            proofs.sort(
                key=lambda c: (mutant.hint not in c.name, -kills(c), -c.requests.count(hint))
            )
            return [(CAUGHT, case) for case in proofs] + copies
        cases.sort(key=lambda case: -(kills(case) + 0.02) / (len(case.talk) + 30))
        games = [(MISSED, game) for game in self._games if game.ruleset in mutant.rulesets]
        return [(CAUGHT, case) for case in cases] + games
