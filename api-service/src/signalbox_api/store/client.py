"""Sends commands to Redis within a time limit. Any failure becomes `store_unavailable`."""

import time
from collections.abc import Callable, Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any, TypeVar

from redis import exceptions

from .. import logs
from ..problems import Problem
from ..redis_url import RedisAddress
from ..time_limit import TimeLimit
from .pool import Pool
from .topology import find_topology

T = TypeVar("T")
Command = tuple[Any, ...]

_TIME_LIMIT = 2.0
_REPLICA_WAIT_MS = 1000
FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)

# Words of an error of Redis, and what they mean for the operator.
_CAUSES = {
    "'maxmemory'": "Redis is out of memory. Raise its maxmemory.",
    "No space left": "The disk of Redis is full.",
    "MISCONF": "Redis cannot write to its disk, which may be full.",
    "ReadOnlyError": "Redis is a replica, which takes no writes. Use its master.",
    "NOREPLICAS": "Redis has fewer replicas than its min-replicas-to-write.",
    "replicas confirmed": "Fewer replicas answer than SIGNALBOX_WAIT_REPLICAS asks for.",
    "BusyLoadingError": "Redis is loading its data.",
    "AuthenticationError": "Redis refuses the user name or password.",
    "NoPermissionError": "The Redis user lacks a right. See the log.",
}


class StoreUnavailable(Problem):
    """`cause` is for the operator. `named` is fit for anyone, and None for a plain outage."""

    def __init__(self, cause: str, named: str | None) -> None:
        detail = "The game store is unavailable. Repeat the request in a moment, unchanged."
        super().__init__("store_unavailable", detail)
        self.cause = cause
        self.named = named


class Script:
    """A Lua file of this package."""

    def __init__(self, name: str) -> None:
        self.source = (files(__package__) / "lua" / f"{name}.lua").read_bytes()
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()


class Client:
    def __init__(self, address: RedisAddress) -> None:
        self.topology = find_topology(address)
        self.kind = address.kind
        self._logged_at: dict[str, float] = {}

    def call(self, key: str, *command: Any, replicas: int = 0) -> Any:
        """Send a command to the server that holds `key`, and wait for that many replicas."""
        return self.guard(lambda: self._replicate(key, command, replicas), _TIME_LIMIT)

    def run(
        self,
        script: Script,
        keys: Sequence[str],
        args: Sequence[Any],
        replicas: int = 0,
        time_limit: float = _TIME_LIMIT,
    ) -> Any:
        """Run a script, and wait until that many replicas have what it wrote."""

        def attempt() -> Any:
            operands = (len(keys), *keys, *args)
            try:
                return self._replicate(keys[0], ("EVALSHA", script.sha, *operands), replicas)
            except exceptions.NoScriptError:
                return self._replicate(keys[0], ("EVAL", script.source, *operands), replicas)

        return self.guard(attempt, time_limit)

    def call_each(self, commands: Sequence[Command]) -> list[Any]:
        """Send commands whose first operand is their key, with one round trip for each server."""

        def attempt() -> list[Any]:
            places: dict[Pool, list[int]] = {}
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

        return self.guard(attempt, _TIME_LIMIT)

    def one_key_per_server(self, keys: Sequence[str]) -> list[str]:
        servers = self.guard(lambda: {self.topology.pool_for(k): k for k in keys}, _TIME_LIMIT)
        return list(servers.values())

    def on_same_server(self, key: str, keys: Sequence[str]) -> list[str]:
        server = self.topology.pool_for
        return self.guard(lambda: [k for k in keys if server(k) is server(key)], _TIME_LIMIT)

    def call_if_allowed(self, key: str, *command: Any) -> Any:
        """As `call`, but None where the command is off, as hosts have CONFIG."""

        def attempt() -> Any:
            try:
                return self._route(key, [command])[0]
            except exceptions.ResponseError:
                return None

        return self.guard(attempt, _TIME_LIMIT)

    def unavailable(self, cause: str, named: str | None) -> StoreUnavailable:
        """Logs each kind of cause at most once in five seconds."""
        message, now = named or "Redis is unavailable", time.monotonic()
        if now - self._logged_at.get(message, -5) >= 5:
            self._logged_at[message] = now
            logs.write("error", message, cause=cause)
        return StoreUnavailable(cause, named)

    def _replicate(self, key: str, command: Command, replicas: int) -> Any:
        if not replicas:
            return self._route(key, [command])[0]
        # WAIT knows only the writes of its own connection.
        reply, confirmed = self._route(key, [command, ("WAIT", replicas, _REPLICA_WAIT_MS)])
        if confirmed < replicas:
            raise exceptions.RedisError(f"{confirmed} of {replicas} replicas confirmed")
        return reply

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

    def guard(self, attempt: Callable[[], T], seconds: float) -> T:
        """Run it within the limit, and turn any failure of Redis into `StoreUnavailable`."""
        try:
            with TimeLimit(seconds):
                return attempt()
        except FAILURES as error:
            self.topology.forget()
            cause = _cause(error)
            named = next((text for words, text in _CAUSES.items() if words in cause), None)
            raise self.unavailable(cause, named) from None


def _cause(error: Exception) -> str:
    # Redis quotes the operands of a command that it does not know, and they may hold a seed.
    return f"{type(error).__name__}: {str(error).partition('with args')[0][:200]}"


def _exchange(pool: Pool, commands: Sequence[Command]) -> list[Any]:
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
