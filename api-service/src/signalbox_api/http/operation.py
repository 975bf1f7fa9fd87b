"""Declares a route once, for Flask, for checking its requests and for OpenAPI."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar
from urllib.parse import parse_qsl
from wsgiref.types import WSGIEnvironment

from flask import Response, request
from marshmallow import Schema

from ..games import managed
from ..problems import Problem
from .body import read_json
from .call import Call
from .fields import load
from .limits import allowance_of, client_address
from .service import Service
from .streams import come_back_later

Handler = TypeVar("Handler", bound=Callable[..., Response])
Access = Literal["nobody", "anyone", "creator", "key", "seat", "member", "invite"]


# Refusals that a request can get before its credentials have proved to be real.
_BEFORE_PROOF = frozenset(
    (
        "malformed_json",
        "too_large",
        "invalid_request",
        "invalid_token",
        "invalid_api_key",
        "game_not_found",
    )
)


@dataclass(frozen=True, kw_only=True)
class Operation:
    """The handler's name is the operation's id, and its docstring the summary and description."""

    method: str
    path: str
    tag: str
    handler: Callable[..., Response]
    replies: Mapping[int, Mapping[str, Any]]  # status -> content type -> a type of `shapes`, or str
    access: Access = "nobody"  # whose credentials are read
    body: Schema | None = None
    query: Schema | None = None
    errors: tuple[str, ...] = ()  # beyond those that follow from the rest
    idempotent: Literal["", "key", "secret key"] = ""
    limited: bool = True
    streams: Callable[[WSGIEnvironment], bool] | None = None  # whether a request wants a stream

    @property
    def name(self) -> str:
        return self.handler.__name__

    @property
    def text(self) -> str:
        return inspect.getdoc(self.handler) or ""

    @cached_property
    def body_is_optional(self) -> bool:
        return self.body is None or not any(field.required for field in self.body.fields.values())

    @cached_property
    def _no_query(self) -> dict[str, Any]:
        """Read once, so that a move pays nothing for the parameters that it leaves out."""
        return load(self.query, {}) if self.query else {}

    def view(self, service: Service) -> Callable[..., Response]:
        def respond(**arguments: Any) -> Response:
            environ = request.environ
            environ["signalbox.route"] = self.path
            try:
                return self._respond(service, environ, arguments)
            except Problem as problem:
                if problem.retry_after and self.streams and self.streams(environ):
                    return come_back_later(problem)
                raise

        return respond

    def _respond(self, service: Service, environ: WSGIEnvironment, arguments: Any) -> Response:
        charged_address, game_id = False, arguments.get("game_id")
        try:
            call = Call(service, environ, anonymous=self.access == "nobody")
            if self.limited:
                charged_address = not self._charge_credential(call, game_id)
            if charged_address:
                _charge_address(service, environ)
            if game_id:
                managed.admit(
                    service.tables, game_id, call.caller, self.name, arguments.get("seat")
                )
            if self.access == "creator":  # A body is read only for those who may send one.
                call.key_to_create()
            elif self.access == "key":
                call.require_key()
            if self.query is not None:
                pairs = parse_qsl(environ["QUERY_STRING"], keep_blank_values=True)
                call.query = load(self.query, dict(pairs)) if pairs else self._no_query.copy()
            if self.body is not None:
                call.sent = read_json(service.uploads, environ, self.body_is_optional)
                call.body = load(self.body, call.sent)
            return self.handler(call, **arguments)
        except Problem as problem:
            # Made-up credentials must not buy a fresh allowance each.
            if not charged_address and problem.code in _BEFORE_PROOF:
                _charge_address(service, environ)
            raise

    def _charge_credential(self, call: Call, game_id: str | None) -> bool:
        settings, limiter = call.service.settings, call.service.limiter
        holder = None
        if call.caller.token and game_id and self.access != "invite" and settings.rate_limit:
            holder = allowance_of(call.service.tables, game_id, call.caller)
        if holder:
            limiter.charge(holder, settings.rate_limit)
        elif call.caller.key_name:
            limiter.charge(call.key_credential, settings.key_rate_limit)
        else:
            return False
        return True


def _charge_address(service: Service, environ: WSGIEnvironment) -> None:
    if limit := service.settings.rate_limit:
        service.limiter.charge(f"address:{client_address(environ, service.settings)}", limit)


class Routes:
    """The operations of one module."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.operations: list[Operation] = []

    def __call__(
        self, method: str, path: str, replies: Mapping[int, Any], **more: Any
    ) -> Callable[[Handler], Handler]:
        """A reply that is only a type is JSON of that shape."""
        typed = {
            status: reply if isinstance(reply, dict) else {"application/json": reply}
            for status, reply in replies.items()
        }

        def declare(handler: Handler) -> Handler:
            self.operations.append(
                Operation(
                    method=method, path=path, tag=self.tag, handler=handler, replies=typed, **more
                )
            )
            return handler

        return declare
