"""Long work on one Redis server, such as a scan of all its keys."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from redis import exceptions
from redis.connection import AbstractConnection

from .client import Client, Command, Script

_TIME_LIMIT = 20.0


class Session:
    """One connection, which is never opened again.

    A scan's cursor means nothing to a server that has restarted or taken over, and to go on with it
    would miss keys. So the work fails with the connection.
    """

    def __init__(self, client: Client, connection: AbstractConnection) -> None:
        self._client = client
        self._connection = connection

    def call(self, *command: Any) -> Any:
        return self.call_each([command])[0]

    def call_each(self, commands: Sequence[Command]) -> list[Any]:
        """In one round trip. A command that meets a key of the wrong type answers None."""

        def attempt() -> list[Any]:
            packed = self._connection.pack_commands(commands)
            self._connection.send_packed_command(packed, check_health=False)
            return [self._read() for _ in commands]

        return self._client.guard(attempt, _TIME_LIMIT) if commands else []

    def run_each(self, script: Script, calls: Sequence[tuple[list[str], bytes]]) -> list[Any]:
        """Run a script with each list of keys and its argument."""
        first, later = ("EVAL", script.source), ("EVALSHA", script.sha)
        return self.call_each(
            [
                (*(later if place else first), len(keys), *keys, argument)
                for place, (keys, argument) in enumerate(calls)
            ]
        )

    def scan(self, pattern: str) -> Iterator[str]:
        """Every key that is there from the start to the end, some perhaps twice."""
        cursor = None
        while cursor != b"0":
            cursor, found = self.call("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
            yield from (key.decode(errors="replace") for key in found)

    def _read(self) -> Any:
        try:
            return self._connection.read_response()
        except exceptions.ResponseError as error:
            if "WRONGTYPE" not in str(error):
                raise
            return None


@contextmanager
def session(client: Client, key: str) -> Iterator[Session]:
    """With the server that holds the key. It ends well only if that server ran throughout."""
    pool = client.guard(lambda: client.topology.pool_for(key), _TIME_LIMIT)
    connection = client.guard(pool.get_connection, _TIME_LIMIT)
    try:
        yield (opened := Session(client, connection))
        opened.call("PING")
    finally:
        connection.disconnect()  # Replies may be left unread.
        pool.release(connection)


def layout(client: Client, keys: Sequence[str]) -> list[object]:
    """The servers of these keys, with their slots. A scan misses keys that move while it runs."""
    servers: list[object] = []
    for key in client.one_key_per_server(keys):
        servers.append(client.topology.pool_for(key))
        if client.kind == "cluster":
            nodes = client.call(key, "CLUSTER", "NODES").decode().splitlines()
            own = next(node.split() for node in nodes if "myself" in node)
            epoch, slots = own[6], own[8:]
            if any(slot.startswith("[") for slot in slots):
                named = "A slot of the cluster is migrating, so games could be missed."
                raise client.unavailable("CLUSTER NODES", named)
            servers.append((epoch, slots))
    return servers
