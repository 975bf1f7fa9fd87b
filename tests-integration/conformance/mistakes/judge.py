"""Finds the first case of the kit that the port fails with a mistake in it."""

import shlex
import subprocess
from contextlib import closing
from itertools import islice

from signalbox_sdk._conformance.boards import RULESETS
from signalbox_sdk._conformance.cases import rule_checks
from signalbox_sdk._conformance.engine import EngineReferee
from signalbox_sdk._conformance.engine_process import EngineProcess
from signalbox_sdk._conformance.positions import export_positions
from signalbox_sdk._conformance.runner import run_checks

from . import PORT

AREAS = {
    "text": "text",
    "threshold": "thresholds",
    "causes": "causes",
    "ties": "ties",
    "search": "searches",
    "leaks": "secrecy",
    "refusals": "refusals",
    "misreadings": ("rules", "causes"),
}


class Judge:
    def __init__(self, folder):
        self._folder = folder
        self._checks = {check.id: check for check in rule_checks()}
        self._areas = list(dict.fromkeys(check.area for check in self._checks.values()))
        self._talks = {}
        export_positions(folder / "boards")

    def command(self, port=PORT):
        return shlex.join(["node", str(port / "engine.mjs"), str(self._folder / "boards")])

    def expect_sound(self, names=None):
        """Raises Failure unless the port as it is passes these cases, or all."""
        if names is None:
            for area in self._areas:
                self._talk(area)
            return
        with closing(EngineProcess(self.command(), 60)) as process:
            for name in self._checks.keys() & names:
                self._checks[name].run(EngineReferee(process.exchange))

    def catch(self, mistake, known=None):
        """The outcome of a case that fails at what it expects, or None. `known` is tried first."""
        port = self._folder / "port"
        mistake.write_port(port)
        with (
            closing(EngineProcess(self.command(port), 60)) as process,
            closing(self._suspects(mistake, port, known)) as suspects,
        ):
            outcomes = run_checks(suspects, EngineReferee(process.exchange))
            return next((o for o in outcomes if o.failure and not o.failure.indirect), None)

    def _suspects(self, mistake, port, known):
        if known in self._checks:
            yield self._checks[known]
        # The cases that were made for its kind come first, which only saves time.
        for own in (True, False):
            for area in self._areas:
                played = mistake.file.startswith(RULESETS)
                if played and not mistake.file.startswith(area.partition("/")[0]):
                    continue
                if area.endswith(AREAS[mistake.kind]) == own:
                    yield from self._answered_differently(area, port)

    def _answered_differently(self, area, port):
        """The kit is deterministic, so a case passes if all its replies are the sound port's."""
        requests, replies = self._talk(area)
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

    def _talk(self, area):
        """A file of all that the kit says to the sound port, and each case's replies as hashes."""
        if area not in self._talks:
            path, replies = self._folder / f"{len(self._talks)}.jsonl", {}
            with path.open("wb") as log, closing(EngineProcess(self.command(), 60)) as process:

                def exchange(request):
                    log.write(request + b"\n")
                    reply = process.exchange(request)
                    replies[name].append(hash(reply))
                    return reply

                for name, check in self._checks.items():
                    if check.area == area:
                        replies[name] = []
                        check.run(EngineReferee(exchange))
            self._talks[area] = path, replies
        return self._talks[area]
