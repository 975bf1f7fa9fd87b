"""Reads SIGNALBOX_REDIS_URL."""

import re
import ssl
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, urlsplit

from redis.connection import parse_url

_FORMS = (
    "must look like redis://HOST:PORT/0, unix:///PATH, redis+sentinel://HOST:PORT,HOST:PORT/MASTER"
    " or redis+cluster://HOST:PORT,HOST:PORT, with rediss for TLS."
)
_URL = re.compile(
    r"(?P<scheme>rediss?|unix)(\+(?P<kind>sentinel|cluster))?://(?P<login>[^/?]*@)?"
    r"(?P<hosts>[^/?]*)(?P<path>/[^?]*)?(?P<query>\?.*)?"
)
_OPTIONS = {"host", "port", "path", "db", "username", "password", "sentinel_password"}
_TLS_OPTIONS = {
    "ssl_ca_certs",
    "ssl_cert_reqs",
    "ssl_certfile",
    "ssl_check_hostname",
    "ssl_keyfile",
}


@dataclass(frozen=True)
class RedisAddress:
    kind: str  # single, sentinel or cluster
    hosts: list[tuple[str, int]]
    master: str  # the name that the sentinels know
    tls: bool
    options: dict[str, Any] = field(repr=False)  # for redis-py, with the password


def read_address(url: str) -> RedisAddress:
    parts = _URL.fullmatch(url)
    if not parts:
        raise ValueError(_FORMS)
    scheme, kind, path = parts["scheme"], parts["kind"] or "single", parts["path"] or ""
    master = ""
    if kind == "sentinel":
        master, _, db = path[1:].partition("/")
        path = f"/{db}"
    if scheme == "unix":
        usable = kind == "single" and len(path) > 1 and not parts["hosts"]
    else:
        usable = bool(re.fullmatch("/?0?" if kind == "cluster" else "/?[0-9]*", path))
    try:
        hosts = [] if scheme == "unix" else [_host(h, kind) for h in parts["hosts"].split(",")]
        options = parse_url(f"{scheme}://{parts['login'] or ''}-{path}{parts['query'] or ''}")
    except ValueError:
        raise ValueError(_FORMS) from None
    if not usable or (kind == "sentinel" and not master) or (kind == "single" and hosts[1:]):
        raise ValueError(_FORMS)
    options.pop("connection_class", None)
    options.pop("host", None)
    if options.keys() - _OPTIONS - (_TLS_OPTIONS if scheme == "rediss" else set()):
        known = ", ".join(sorted(_TLS_OPTIONS))
        raise ValueError(f"takes only db, sentinel_password and, with TLS, {known} after its '?'.")
    if "ssl_cert_reqs" in options:
        options["ssl_cert_reqs"] = _certificate_check(options["ssl_cert_reqs"])
    if "ssl_ca_certs" in options:
        # Python 3.13 began to refuse a CA without the extensions that a plain `openssl req` omits.
        options["ssl_exclude_verify_flags"] = [ssl.VERIFY_X509_STRICT]
    return RedisAddress(kind, hosts, unquote(master), scheme == "rediss", dict(options))


def _certificate_check(text: str) -> str:
    """Hosts print it as redis-py spells it (`none`) or as Celery does (`CERT_NONE`)."""
    check = text.lower().removeprefix("cert_")
    if check not in ("none", "optional", "required"):
        raise ValueError("takes none, optional or required as its ssl_cert_reqs.")
    return check


def _host(text: str, kind: str) -> tuple[str, int]:
    url = urlsplit(f"//{text}")
    if not url.hostname:
        raise ValueError
    return url.hostname, url.port or (26379 if kind == "sentinel" else 6379)
