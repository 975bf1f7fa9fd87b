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


class Health:
    def __init__(self, client: Client) -> None:
        self._client = client

    def check(self) -> list[str]:
        """Warnings about its settings. Raises `StoreUnavailable` if games cannot be played."""
        probes = [keys.in_bucket(bucket, "probe") for bucket in keys.BUCKETS]
        self._client.call_each([("EXISTS", key) for key in probes])
        warnings = []
        for key in self._client.one_key_per_server(probes):
            self._check_rights(key)
            # It changes nothing, but is refused whenever a real write would be.
            self._client.call(key, "ZADD", key, "XX", 0, "")
            warnings += self._warnings(key)
        return list(dict.fromkeys(warnings))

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

    def _warnings(self, key: str) -> list[str]:
        if (text := self._client.call_if_allowed(key, "INFO")) is None:
            return ["The Redis user may not run INFO, so its settings go unchecked. Give it +info."]
        info = dict(line.split(":", 1) for line in text.decode().splitlines() if ":" in line)
        warnings = []
        if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
            warnings.append(f"Redis may evict games: maxmemory-policy is {policy}. Set noeviction.")
        if 0 < 0.9 * int(info.get("maxmemory", 0)) < int(info.get("used_memory", 0)):
            warnings.append("Redis has used over 90% of its maxmemory, and will refuse moves.")
        if info.get("aof_last_bgrewrite_status") == "err":
            warnings.append("Redis failed to rewrite its append-only file. Its disk may be full.")
        if info.get("aof_enabled") == "0":
            warnings.append(
                "Redis does not keep each move on disk, so a restart loses games."
                " Set appendonly yes."
            )
        elif (fsync := self._setting(key, "appendfsync")) not in (None, "always"):
            warnings.append(f"A crash can lose the last moves: appendfsync is {fsync}. Set always.")
        return warnings

    def _setting(self, key: str, name: str) -> str | None:
        reply = self._client.call_if_allowed(key, "CONFIG", "GET", name)
        return reply[1].decode() if reply else None
