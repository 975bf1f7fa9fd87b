"""Finds the first case of the kit that the port fails with a mistake in it."""

import shlex
import subprocess
from contextlib import closing, contextmanager
from itertools import islice

from signalbox_sdk._conformance.boards import RULESETS
from signalbox_sdk._conformance.cases import rule_checks
from signalbox_sdk._conformance.engine import EngineReferee
from signalbox_sdk._conformance.engine_process import EngineProcess
from signalbox_sdk._conformance.positions import export_positions
from signalbox_sdk._conformance.runner import run_checks

from . import PORT


class Judge:
    def __init__(self, folder):
        self._folder = folder
        self._checks = {check.id: check for check in rule_checks()}
        self._talks = {}
        export_positions(folder / "boards")

    def command(self, port=PORT):
        return shlex.join(["node", str(port / "engine.mjs"), str(self._folder / "boards")])

    def catch(self, mistake, known=None):
        """The outcome of a case that fails, or None. The case `known` is tried first."""
        port = self._folder / "port"
        mistake.write_port(port)
        with closing(EngineProcess(self.command(port), 60)) as process:
            referee = EngineReferee(process.exchange)
            with self._suspects(mistake, port, known) as suspects:
                return next((o for o in run_checks(suspects, referee) if o.failure), None)

    @contextmanager
    def _suspects(self, mistake, port, known):
        def checks():
            if known in self._checks:
                yield self._checks[known]
            named = [name for name in RULESETS if mistake.file.startswith(name)]
            for ruleset in named or RULESETS:
                yield from self._answered_differently(ruleset, port)

        with closing(checks()) as suspects:
            yield suspects

    def _answered_differently(self, ruleset, port):
        """The kit is deterministic, so a case passes if all its replies are the sound port's."""
        requests, replies = self._talk(ruleset)
        command = shlex.split(self.command(port))
        with (
            requests.open("rb") as source,
            subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE) as process,
        ):
            try:
                for name, sound in replies.items():
                    if list(map(hash, islice(process.stdout, len(sound)))) != sound:
                        yield self._checks[name]
            finally:
                process.kill()

    def _talk(self, ruleset):
        """A file of all that the kit says to the sound port, and each case's replies as hashes."""
        if ruleset not in self._talks:
            path, replies = self._folder / f"{ruleset}.jsonl", {}
            with path.open("wb") as log, closing(EngineProcess(self.command(), 60)) as process:

                def exchange(request):
                    log.write(request + b"\n")
                    reply = process.exchange(request)
                    replies[name].append(hash(reply))
                    return reply

                for name, check in self._checks.items():
                    if name.startswith(ruleset):
                        replies[name] = []
                        check.run(EngineReferee(exchange))
            self._talks[ruleset] = path, replies
        return self._talks[ruleset]
