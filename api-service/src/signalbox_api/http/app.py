"""The Flask application."""

from wsgiref.types import WSGIApplication

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, RequestedRangeNotSatisfiable
from werkzeug.routing import IntegerConverter

from .. import logs
from ..problems import Problem
from .envelope import Envelope
from .fields import without_point
from .pages import pages
from .replies import problem_reply
from .routes import OPERATIONS
from .service import Service


class _SeatNumber(IntegerConverter):
    regex = r"[0-9]{1,15}(?:\.0+)?"

    def to_python(self, value: str) -> int:
        return int(without_point(value))


def create_app(service: Service) -> WSGIApplication:
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False  # Its redirect would not be a problem+json.
    app.url_map.converters["int"] = _SeatNumber
    for operation in OPERATIONS:
        rule = operation.path.replace("{seat}", "<int:seat>").replace("{", "<").replace("}", ">")
        app.add_url_rule(rule, operation.name, operation.view(service), methods=[operation.method])
    app.register_blueprint(pages)
    app.register_error_handler(Exception, _refuse)
    return Envelope(app, service)


def _refuse(error: Exception) -> Response:
    headers = []
    if isinstance(error, Problem):
        problem = error
    elif isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        problem = Problem("method_not_allowed", f"This route takes {allowed}.")
        headers = [("Allow", allowed)]
    elif isinstance(error, RequestedRangeNotSatisfiable):
        problem = Problem("range_not_satisfiable", "The header Range names no part of this file.")
        headers = [header for header in error.get_headers() if header[0] == "Content-Range"]
    elif isinstance(error, HTTPException) and error.code == 404:
        problem = Problem("not_found", "There is nothing here. /docs lists the routes.")
    elif isinstance(error, HTTPException) and (error.code or 500) < 500:
        problem = Problem("malformed_request", f"The request cannot be served: {error.name}.")
    else:
        request_id = request.environ["signalbox.request_id"]
        logs.failure("A request failed", error, request_id=request_id)
        problem = Problem("internal_error", f"The service failed, in request {request_id}.")
    request.environ["signalbox.code"] = problem.code
    return problem_reply(problem, *headers)
