"""Asks whether Redis answers, and whether it is set up to keep games."""

from . import keys
from .client import Client


def check_redis(client: Client) -> list[str]:
    """Warnings about its settings. Raises `store_unavailable` if a server does not answer."""
    probes = [keys.turns(bucket) for bucket in keys.BUCKETS]
    client.call_each([("EXISTS", key) for key in probes])
    found = (warning for key in client.one_key_per_server(probes) for warning in _warn(client, key))
    return list(dict.fromkeys(found))


def _warn(client: Client, key: str) -> list[str]:
    lines = client.call(key, "INFO").decode().splitlines()
    info = dict(line.split(":", 1) for line in lines if ":" in line)
    warnings = []
    if info.get("role") == "slave":
        warnings.append("Redis is a replica, which takes no writes. Use its master.")
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        warnings.append(f"Redis may evict games: maxmemory-policy is {policy}. Set noeviction.")
    if info.get("aof_enabled") == "0":
        warnings.append(
            "Redis does not keep each move on disk, so a restart loses games. Set appendonly yes."
        )
    elif (fsync := client.setting(key, "appendfsync")) not in (None, "always"):
        warnings.append(f"A crash can lose the last moves: appendfsync is {fsync}. Set always.")
    return warnings
