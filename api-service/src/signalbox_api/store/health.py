"""Asks whether Redis can take a move, and whether it is set up to keep games."""

from . import keys
from .client import Client, Script

_DENIED = Script("denied")
_GAME = keys.game("00")
_ON_CHANNELS = [
    command
    for channel in (_GAME, keys.JOBS_CHANNEL)
    for command in (f"PUBLISH {channel} 0", f"SUBSCRIBE {channel}")
]
# One command of each kind that the store sends, with operands that Redis's parser accepts.
_ON_KEYS = [
    *(f"{name} {_GAME}" for name in ("DEL", "EXISTS", "HGETALL", "PERSIST", "TYPE")),
    *(f"{name} {_GAME} 0" for name in ("HMGET", "INCRBY", "PEXPIREAT", "RPUSH", "ZREM")),
    *(f"{name} {_GAME} 0 0" for name in ("HSET", "LRANGE", "ZADD", "ZRANGE")),
]


class NotDurable(Exception):
    """Its text tells the operator why Redis could lose a move."""


class Health:
    def __init__(self, client: Client, replicas: int, strict: bool) -> None:
        self._client = client
        self._replicas = replicas
        self._strict = strict

    def check(self) -> list[str]:
        """Warnings about its settings. Raises `StoreUnavailable` if games cannot be played."""
        self._client.call_each([("EXISTS", key) for key in keys.PROBES])
        warnings = []
        for key in self._client.one_key_per_server(keys.PROBES):
            self._check_rights(key)
            info = self._info(key)
            warnings += self._risks(key, info) + _shortages(info)
        self.probe()
        return list(dict.fromkeys(warnings))

    def probe(self) -> None:
        """Raises `StoreUnavailable` unless every server would acknowledge a write."""
        for key in self._client.one_key_per_server(keys.PROBES):
            if self._replicas:  # They confirm only a real write.
                self._client.call(key, "SET", key, "", "PX", 1000, replicas=self._replicas)
            else:  # It changes nothing, but is refused whenever a real write would be.
                self._client.call(key, "SET", key, "", "PX", 1000, "XX")

    def require_durable(self) -> None:
        """Raises `NotDurable` if Redis could lose a move, unless the operator accepts that."""
        servers = self._client.one_key_per_server(keys.PROBES) if self._strict else ()
        if risks := [risk for key in servers for risk in self._risks(key, self._info(key))]:
            accept = "To run on this Redis as it is, set SIGNALBOX_REDIS_DURABILITY=relaxed."
            raise NotDurable(" ".join([*dict.fromkeys(risks), accept]))

    def _check_rights(self, key: str) -> None:
        denied = [c.decode() for c in self._client.run(_DENIED, [key], _ON_KEYS + _ON_CHANNELS)]
        if denied:
            names = ", ".join(sorted({command.split()[0] for command in denied}))
            if set(denied) <= set(_ON_CHANNELS):
                advice = "so live updates are lost. Give it the channels: &signalbox:* +@pubsub."
            else:
                advice = "which games need. The operations guide lists its rights."
            named = f"The Redis user may not run {names}, {advice}"
            raise self._client.unavailable("NOPERM", named)

    def _risks(self, key: str, info: dict[str, str]) -> list[str]:
        """The settings by which Redis could lose what it has acknowledged."""
        if not info:
            return ["The Redis user may not run INFO, so its settings go unchecked. Give it +info."]
        risks = []
        can_fail_over = self._client.kind != "single" and info.get("connected_slaves", "0") != "0"
        if not self._replicas and (can_fail_over or self._client.kind == "sentinel"):
            risks.append("A failover can lose the last moves. Set SIGNALBOX_WAIT_REPLICAS.")
        if (policy := info.get("maxmemory_policy", "not shown")) != "noeviction":
            risks.append(f"Redis may evict games: maxmemory-policy is {policy}. Set noeviction.")
        if info.get("aof_enabled") != "1":
            return [*risks, "A restart of Redis loses the last moves, or all. Set appendonly yes."]
        for name, safe in (("appendfsync", "always"), ("no-appendfsync-on-rewrite", "no")):
            reply = self._client.call_if_allowed(key, "CONFIG", "GET", name)
            if not reply:
                return [*risks, f"Redis refuses CONFIG GET, so {name} goes unchecked."]
            if (value := reply[1].decode()) != safe:
                risks.append(f"A crash can lose the last moves: {name} is {value}. Set {safe}.")
        return risks

    def _info(self, key: str) -> dict[str, str]:
        text = self._client.call_if_allowed(key, "INFO") or b""
        return dict(line.split(":", 1) for line in text.decode().splitlines() if ":" in line)


def _shortages(info: dict[str, str]) -> list[str]:
    warnings = []
    if 0 < 0.9 * int(info.get("maxmemory", 0)) < int(info.get("used_memory", 0)):
        warnings.append("Redis has used over 90% of its maxmemory, and will refuse moves.")
    if info.get("aof_last_bgrewrite_status") == "err":
        warnings.append("Redis failed to rewrite its append-only file. Its disk may be full.")
    return warnings
