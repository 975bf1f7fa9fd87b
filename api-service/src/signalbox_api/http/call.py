"""One request, as a route sees it: who sent it and what it holds."""

import re
from typing import Any
from wsgiref.types import WSGIEnvironment

from ..games.access import Caller, Viewer, identify
from ..games.tokens import Receipt, digest
from ..model.table import Table
from ..problems import Problem, invalid
from .service import Service

SECRET_KEY_LENGTH = 20
LONGEST_KEY = 255
_MINIMAL = re.compile(r'(^|,)\s*return\s*=\s*"?minimal"?\s*($|[,;])', re.IGNORECASE)  # RFC 7240


class Call:
    __slots__ = ("body", "caller", "environ", "query", "sent", "service")

    body: dict[str, Any]
    query: dict[str, Any]
    sent: Any  # the body before its schema read it

    def __init__(self, service: Service, environ: WSGIEnvironment, anonymous: bool) -> None:
        self.service = service
        self.environ = environ
        self.caller = Caller() if anonymous else Caller(self._token(), self._key_name())

    def open_game(self, game_id: str) -> tuple[Table, Viewer]:
        table = self.service.tables.load(game_id)
        return table, identify(table, self.caller)

    def require_key(self) -> str:
        if self.caller.key_name is None:
            raise self._bad_key("This needs an API key, in the header X-API-Key.")
        return self.caller.key_name

    def key_to_create(self) -> str | None:
        return self.caller.key_name if self.service.settings.open_create else self.require_key()

    def receipt(self, credential: str | None = None, guards_token: bool = False) -> Receipt | None:
        """For the Idempotency-Key, if any. By default the credential is the token or API key."""
        key = self.environ.get("HTTP_IDEMPOTENCY_KEY")
        if key is None:
            return None
        if len(key) > 1 and key[0] == key[-1] == '"':
            key = re.sub(r'\\([\\"])', r"\1", key[1:-1])
        least = SECRET_KEY_LENGTH if guards_token else 1
        if not least <= len(key) <= LONGEST_KEY:
            detail = f"The header Idempotency-Key must have {least} to {LONGEST_KEY} characters"
            why = " here, because it guards a token. A random UUID will do." if least > 1 else "."
            raise invalid("/Idempotency-Key", detail + why)
        credential = credential or self.caller.token or self.key_credential
        return Receipt(key, credential, self.environ["PATH_INFO"], self.sent)

    @property
    def prefers_minimal(self) -> bool:
        return _MINIMAL.search(self.environ.get("HTTP_PREFER", "")) is not None

    @property
    def key_credential(self) -> str:
        """By name, so that a repeat is still recognised after its secret has been replaced."""
        return f"key:{self.caller.key_name or ''}"

    def _token(self) -> str | None:
        header = self.environ.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        scheme, _, token = header.partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise Problem("invalid_token", "Send the token as Authorization: Bearer TOKEN.")
        return digest(token.strip())

    def _key_name(self) -> str | None:
        secret, settings = self.environ.get("HTTP_X_API_KEY"), self.service.settings
        if not secret:
            return None
        if (name := settings.key_name(secret)) is None:
            raise self._bad_key("This API key is not one of this service's.")
        return name

    def _bad_key(self, detail: str) -> Problem:
        if not self.service.settings.key_names:
            detail += " This service has none: its operator sets SIGNALBOX_API_KEYS."
        return Problem("invalid_api_key", detail)
