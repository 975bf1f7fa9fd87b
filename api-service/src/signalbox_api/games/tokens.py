"""Tokens and idempotency receipts. Redis holds neither a token nor a key in usable form."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import Any

import orjson

from ..problems import Problem


def _text(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def digest(token: str) -> str:
    """What is stored of a token. Tokens are random, so a fast hash is enough."""
    return _text(sha256(token.encode()).digest()[:18])


class Receipt:
    """Recognises the repeat of a request with an idempotency key."""

    __slots__ = ("_fingerprint", "id", "secret")

    def __init__(self, key: str, credential: str, path: str, body: Any) -> None:
        self.secret = sha256(orjson.dumps((key, credential, path))).digest()
        self.id = _text(sha256(self.secret).digest()[:12])
        canonical = orjson.dumps(body, option=orjson.OPT_SORT_KEYS)
        self._fingerprint = _text(sha256(self.secret + canonical).digest()[:6])

    def to_store(self, memo: dict[str, Any] | None) -> tuple[str, str]:
        """Its id and its text. The memo is what a repeat needs to give the same answer."""
        return self.id, self._fingerprint + (orjson.dumps(memo).decode() if memo else "")

    def memo_from(self, stored: bytes) -> dict[str, Any]:
        size = len(self._fingerprint)
        if stored[:size].decode() != self._fingerprint:
            detail = "This Idempotency-Key was used with another body. Use a new key for this one."
            raise Problem("idempotency_key_reused", detail)
        memo: dict[str, Any] = orjson.loads(stored[size:] or b"{}")
        return memo


class Mint:
    """Makes the tokens of one request.

    They follow from a stored random salt and the idempotency key, which is not stored. So a repeat
    makes the same tokens again, and neither the key nor a copy of Redis does so alone.
    """

    def __init__(self, receipt: Receipt | None, salt: str | None = None) -> None:
        self.salt = salt or secrets.token_urlsafe(24)
        self._secret = receipt.secret if receipt else secrets.token_bytes(32)

    def token_again(self, kind: str, memo: dict[str, Any]) -> str:
        """The token that the first attempt made: a repeat takes the salt from its memo."""
        self.salt = memo["salt"]
        return self.token(kind)

    def token(self, kind: str, number: int = 0) -> str:
        message = f"{self.salt}/{kind}/{number}".encode()
        return f"sb_{kind}_{_text(hmac.digest(self._secret, message, 'sha256'))}"
