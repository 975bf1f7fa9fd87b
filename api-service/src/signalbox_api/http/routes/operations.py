"""For operators and their tools."""

import orjson
from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from signalbox_rules import get_ruleset, ruleset_ids

from ... import __version__
from ...problems import CODES, RULE_REFUSAL, Problem
from ...shapes.service import Health, ProblemType, Readiness
from ..call import Call
from ..operation import Routes
from ..replies import JSON, PUBLIC, send

route = Routes("Operations")

_FRESH = [("Cache-Control", "no-store")]


@route("GET", "/healthz", {200: Health}, limited=False)
def check_health(call: Call) -> Response:
    """Check that the service is alive"""
    return send(orjson.dumps(Health(status="ok", version=__version__)), JSON, _FRESH)


@route("GET", "/readyz", {200: Readiness}, limited=False, errors=("store_unavailable",))
def check_readiness(call: Call) -> Response:
    """Check that Redis can take a move

    A 503 names the cause, such as a full disk or a missing right. `warnings` names anything that
    could lose games.
    """
    warnings = call.service.readiness()
    return send(orjson.dumps(Readiness(status="ok", warnings=warnings)), JSON, _FRESH)


@route("GET", "/metrics", {200: {"text/plain": str}}, limited=False)
def get_metrics(call: Call) -> Response:
    """Get Prometheus metrics, over all workers of this instance"""
    return send(call.service.metrics.render(), CONTENT_TYPE_PLAIN_0_0_4, _FRESH)


@route("GET", "/problems/{code}", {200: ProblemType}, errors=("not_found",))
def explain_problem(call: Call, code: str) -> Response:
    """Explain an error code

    A problem's `type` points here.
    """
    meanings = {
        refusal: (RULE_REFUSAL[0], meaning)
        for ruleset in ruleset_ids()
        for version in get_ruleset(ruleset).versions
        for refusal, meaning in get_ruleset(ruleset, version).refusals().items()
    } | CODES
    code = code.strip().lower()
    if code not in meanings:
        raise Problem("not_found", "There is no such error code.")
    status, title = meanings[code]
    return send(orjson.dumps(ProblemType(code=code, status=status, title=title)), JSON, PUBLIC)
