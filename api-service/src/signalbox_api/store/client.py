"""Sends commands to Redis within a time limit. Any failure becomes `store_unavailable`."""

from collections.abc import Callable, Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any, TypeVar

import redis
from redis import exceptions

from .. import clock, logs
from ..problems import Problem
from ..time_limit import TimeLimit
from .address import RedisAddress
from .topology import find_topology

T = TypeVar("T")
Command = tuple[Any, ...]

_TIME_LIMIT = 2.0
_REPLICA_WAIT_MS = 1000
FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)


class Script:
    """A Lua file of this package."""

    def __init__(self, name: str) -> None:
        self.source = (files(__package__) / "lua" / f"{name}.lua").read_bytes()
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()


class Client:
    def __init__(self, address: RedisAddress) -> None:
        self.topology = find_topology(address)
        self._logged_at = 0

    def call(self, key: str, *command: Any) -> Any:
        """Send a command to the server that holds `key`."""
        return self._guard(lambda: self._route(key, [command])[0], _TIME_LIMIT)

    def run(
        self,
        script: Script,
        keys: Sequence[str],
        args: Sequence[Any],
        replicas: int = 0,
        time_limit: float = _TIME_LIMIT,
    ) -> Any:
        """Run a script, and wait until that many replicas have what it wrote."""
        # WAIT knows only the writes of its own connection.
        wait = [("WAIT", replicas, _REPLICA_WAIT_MS)] if replicas else []

        def attempt() -> Any:
            operands = (len(keys), *keys, *args)
            try:
                replies = self._route(keys[0], [("EVALSHA", script.sha, *operands), *wait])
            except exceptions.NoScriptError:
                replies = self._route(keys[0], [("EVAL", script.source, *operands), *wait])
            if replicas and replies[1] < replicas:
                raise exceptions.RedisError(f"{replies[1]} of {replicas} replicas confirmed")
            return replies[0]

        return self._guard(attempt, time_limit)

    def call_each(self, commands: Sequence[Command]) -> list[Any]:
        """Send commands whose first operand is their key, with one round trip for each server."""

        def attempt() -> list[Any]:
            places: dict[redis.ConnectionPool, list[int]] = {}
            for place, command in enumerate(commands):
                places.setdefault(self.topology.pool_for(command[1]), []).append(place)
            replies: dict[int, Any] = {}
            for pool, group in places.items():
                batch = [commands[place] for place in group]
                try:
                    answers = _exchange(pool, batch)
                except exceptions.AskError:
                    answers = [self._route(command[1], [command])[0] for command in batch]
                replies.update(zip(group, answers, strict=True))
            return [replies[place] for place in range(len(commands))]

        return self._guard(attempt, _TIME_LIMIT)

    def one_key_per_server(self, keys: Sequence[str]) -> list[str]:
        servers = self._guard(lambda: {self.topology.pool_for(k): k for k in keys}, _TIME_LIMIT)
        return list(servers.values())

    def setting(self, key: str, name: str) -> str | None:
        """A setting of the server that holds `key`. None where CONFIG is off, as hosts have it."""

        def attempt() -> str | None:
            try:
                reply = self._route(key, [("CONFIG", "GET", name)])[0]
            except exceptions.ResponseError:
                return None
            return reply[1].decode() if reply else None

        return self._guard(attempt, _TIME_LIMIT)

    def _route(self, key: str, commands: list[Command]) -> list[Any]:
        """A redirected command has not run, so it is safe to send it on."""
        try:
            return _exchange(self.topology.pool_for(key), commands)
        except exceptions.MovedError as moved:
            self.topology.forget()
            return _exchange(self.topology.pool_at((moved.host, moved.port)), commands)
        except exceptions.AskError as ask:
            pool = self.topology.pool_at((ask.host, ask.port))
            return _exchange(pool, [("ASKING",), *commands])[1:]

    def _guard(self, attempt: Callable[[], T], seconds: float) -> T:
        try:
            with TimeLimit(seconds):
                return attempt()
        except FAILURES as error:
            self.topology.forget()
            cause = _cause(error)
            if clock.now() - self._logged_at > 5000:
                self._logged_at = clock.now()
                logs.write("error", "Redis is unavailable", cause=cause)
            detail = "The game store is unavailable. Repeat the request in a moment, unchanged."
            raise Problem("store_unavailable", detail) from exceptions.RedisError(cause)


def _cause(error: Exception) -> str:
    # Redis quotes the operands of a command that it does not know, and they may hold a seed.
    return f"{type(error).__name__}: {str(error).partition('with args')[0][:200]}"


def _exchange(pool: redis.ConnectionPool, commands: Sequence[Command]) -> list[Any]:
    connection = pool.get_connection()
    try:
        connection.send_packed_command(connection.pack_commands(commands), check_health=False)
        return [connection.read_response() for _ in commands]
    except BaseException:
        # Replies may be left unread, and the next request must not take them for its own.
        connection.disconnect()
        raise
    finally:
        pool.release(connection)
