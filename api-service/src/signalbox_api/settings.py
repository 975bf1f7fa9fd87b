"""The operator's settings, read from the environment. A bad one stops the start, by name."""

import base64
import binascii
import difflib
import hashlib
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import TypeVar
from urllib.parse import unquote_to_bytes, urlsplit

from . import clock, logs
from .redis_url import RedisAddress, read_address

T = TypeVar("T")
D = TypeVar("D")
_PREFIX = "SIGNALBOX_"
# The SDK's variables, and those that Kubernetes adds for a service such as signalbox-redis.
_NOT_OURS = re.compile(r"SIGNALBOX_(URL|API_KEY|(\w+_)?(SERVICE_HOST|PORT)(_\w+)?)")


class BadSetting(Exception):
    """Its text names the setting and never repeats the value, which may be a secret."""


@dataclass(frozen=True)
class Webhook:
    url: str = field(repr=False)
    secrets: tuple[bytes, ...] = field(repr=False)
    login: bytes | None = field(default=None, repr=False)  # user:password, taken out of the URL


@dataclass(frozen=True)
class Settings:
    redis: RedisAddress | None
    wait_replicas: int
    durability: str  # "strict" refuses a Redis that could lose a move
    key_names: Mapping[bytes, str]  # by the SHA-256 of the secret
    open_create: bool
    loopback_only: bool  # It is open only because it has no keys, which may be an oversight.
    webhooks: Mapping[str, Webhook]  # by key name
    rate_limit: int
    key_rate_limit: int
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...]
    max_waiters: int
    max_waiters_per_caller: int  # 0 leaves it to the kind of caller
    game_ttl: int | None  # milliseconds
    cors_origins: frozenset[str] | None  # None allows all
    log_level: str
    log_format: str | None  # None chooses by where the log goes

    def key_name(self, secret: str) -> str | None:
        return self.key_names.get(_digest(secret))


def read_settings(environ: Mapping[str, str]) -> Settings:
    names = []

    def read(name: str, parse: Callable[[str], T], default: D) -> T | D:
        names.append(name)
        return _read(environ, name, parse, default)

    key_names: dict[bytes, str] = read("API_KEYS", _api_keys, {})
    rate_limit = read("RATE_LIMIT", _whole_number, None)
    key_rate_limit = read("KEY_RATE_LIMIT", _whole_number, rate_limit or 60_000)
    open_create = read("OPEN_CREATE", _switch, None)
    settings = Settings(
        redis=read("REDIS_URL", read_address, None),
        wait_replicas=read("WAIT_REPLICAS", _whole_number, 0),
        durability=read("REDIS_DURABILITY", _one_of(("strict", "relaxed")), "strict"),
        key_names=key_names,
        open_create=open_create or not key_names,
        loopback_only=not (open_create or key_names),
        webhooks=_webhooks(environ, set(key_names.values())),
        rate_limit=6_000 if rate_limit is None else rate_limit,
        key_rate_limit=0 if rate_limit == 0 else key_rate_limit,
        trusted_proxies=read("TRUSTED_PROXIES", _networks, ()),
        max_waiters=read("MAX_WAITERS", _whole_number, 12_000),
        max_waiters_per_caller=read("MAX_WAITERS_PER_CALLER", _whole_number, 0),
        game_ttl=read("GAME_TTL_DAYS", _days, None),
        cors_origins=read("CORS_ORIGINS", _origins, None),
        log_level=read("LOG_LEVEL", _one_of(logs.LEVEL_NAMES), "info"),
        log_format=read("LOG_FORMAT", _one_of(("json", "text")), None),
    )
    _refuse_near_misses(environ, names, key_names.values())
    if open_create is False and not key_names:
        raise BadSetting(
            f"{_PREFIX}OPEN_CREATE=0 needs {_PREFIX}API_KEYS, or nobody could create a game."
        )
    return settings


def _refuse_near_misses(
    environ: Mapping[str, str], names: list[str], key_names: Iterable[str]
) -> None:
    """A misspelt setting would leave its default in force without a word."""
    names = names + [setting for name in key_names for setting in _webhook_settings(name)]
    for variable in sorted(environ.keys() - {_PREFIX + name for name in names}):
        if _NOT_OURS.fullmatch(variable):
            continue
        words = re.findall("[A-Z0-9]+", variable.upper())
        for cut in (1, 2):  # SIGNAL_BOX too
            ours = difflib.get_close_matches("".join(words[:cut]), ["SIGNALBOX"], 1, 0.85)
            if ours and (meant := difflib.get_close_matches("_".join(words[cut:]), names, 1)):
                raise BadSetting(f"{variable!a} is no setting. Did you mean {_PREFIX}{meant[0]}?")


def _read(environ: Mapping[str, str], name: str, parse: Callable[[str], T], default: D) -> T | D:
    text = environ.get(_PREFIX + name, "").strip()
    try:
        return parse(text) if text else default
    except ValueError as error:
        raise BadSetting(f"{_PREFIX}{name} {error}") from None


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise ValueError("must be a whole number, 0 or more.")
    return int(text)


def _days(text: str) -> int | None:
    if not re.fullmatch(r"[0-9]{1,5}(\.[0-9]+)?", text):
        raise ValueError("must be a number of days, or 0 to keep games for ever.")
    return max(1, round(float(text) * clock.DAY)) if float(text) else None


def _switch(text: str) -> bool:
    if text.lower() not in ("0", "1", "false", "true"):
        raise ValueError("must be 1 or 0.")
    return text.lower() in ("1", "true")


def _one_of(names: tuple[str, ...]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in names:
            raise ValueError(f"must be one of {', '.join(names)}.")
        return text.lower()

    return parse


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(item, strict=False) for item in _items(text))
    except ValueError:
        raise ValueError("must list addresses or networks, such as 10.0.0.0/8,::1.") from None


def _origins(text: str) -> frozenset[str] | None:
    origins = frozenset(item.rstrip("/").lower() for item in _items(text))
    if not all(re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[a-z0-9.:\[\]_-]+", o) for o in origins):
        raise ValueError("must be *, or list origins such as https://play.example.com.")
    return None if "*" in origins else origins


def _api_keys(text: str) -> dict[bytes, str]:
    names: dict[bytes, str] = {}
    for place, item in enumerate(_items(text) or [""], 1):
        name, _, secret = (part.strip() for part in item.partition(":"))
        if not re.fullmatch(r"[A-Za-z0-9_.-]{1,64}", name) or not re.fullmatch("[!-~]+", secret):
            raise ValueError(
                f"must be name:secret,name:secret,… and entry {place} is not. A name has letters,"
                " digits, '.', '_' and '-'. A secret is ASCII with no spaces."
            )
        if names.setdefault(_digest(secret), name) != name:
            raise ValueError(f"gives one secret to two names, in entry {place}.")
    return names


def _webhooks(environ: Mapping[str, str], names: set[str]) -> dict[str, Webhook]:
    webhooks = {}
    unclaimed = {v for v in environ if v.startswith(f"{_PREFIX}WEBHOOK_") and environ[v].strip()}
    for name in sorted(names):
        url_setting, secret_setting = _webhook_settings(name)
        url, login = _read(environ, url_setting, _webhook_url, ("", None))
        secrets = _read(environ, secret_setting, _webhook_secrets, ())
        if bool(url) != bool(secrets):
            raise BadSetting(f"{_PREFIX}{url_setting} and {_PREFIX}{secret_setting} go together.")
        if url:
            if _PREFIX + url_setting not in unclaimed:
                raise BadSetting(f"{_PREFIX}{url_setting} fits two key names. Rename one.")
            unclaimed -= {_PREFIX + url_setting, _PREFIX + secret_setting}
            webhooks[name] = Webhook(url, secrets, login)
    if unclaimed:
        raise BadSetting(
            f"{min(unclaimed)} must be {_PREFIX}WEBHOOK_URL_NAME or {_PREFIX}WEBHOOK_SECRET_NAME,"
            f" with a NAME from {_PREFIX}API_KEYS in capitals."
        )
    return webhooks


def _webhook_settings(key_name: str) -> tuple[str, str]:
    suffix = re.sub("[.-]", "_", key_name.upper())
    return f"WEBHOOK_URL_{suffix}", f"WEBHOOK_SECRET_{suffix}"


def _webhook_url(text: str) -> tuple[str, bytes | None]:
    """The address without its user and password, so that no error can quote them, and those."""
    try:
        url = urlsplit(text)
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable or not re.fullmatch("[!-~]+", text):
        raise ValueError("must be an http or https address in ASCII. %-escape any password in it.")
    login, _, host = url.netloc.rpartition("@")
    if not login:
        return text, None
    user, _, password = login.partition(":")
    return url._replace(netloc=host).geturl(), unquote_to_bytes(f"{user}:{password}")


def _webhook_secrets(text: str) -> tuple[bytes, ...]:
    try:
        encoded = [item.removeprefix("whsec_") for item in _items(text)]
        secrets = tuple(base64.b64decode(item, validate=True) for item in encoded)
    except (binascii.Error, ValueError):
        secrets = ()
    if not secrets or min(map(len, secrets)) < 24:
        raise ValueError("must be whsec_ followed by at least 24 random bytes in base64.")
    return secrets
