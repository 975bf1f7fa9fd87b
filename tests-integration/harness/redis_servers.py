"""Redis set-ups that an operator might run."""

import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import redis

from signalbox_api.runtime.redis_programs import find_servers

from .processes import free_port, wait_until

DURABLE = {"appendonly": "yes", "appendfsync": "always", "save": '""'}


class RedisServer:
    def __init__(self, folder, config=DURABLE, flags=(), client_options=None, port=None):
        self.folder = Path(folder)
        self.port = port or free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis(
            "127.0.0.1", self.port, protocol=2, retry=None, **client_options or {}
        )
        self._flags = flags
        self.folder.mkdir(parents=True, exist_ok=True)
        settings = {"bind": "127.0.0.1", "port": self.port, "logfile": "redis.log"} | config
        lines = (f"{name} {value}\n" for name, value in settings.items())
        (self.folder / "redis.conf").write_text("".join(lines))

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    def start(self):
        command = [find_servers()[0], self.folder / "redis.conf", *self._flags]
        self.process = subprocess.Popen(command, cwd=self.folder)
        wait_until(self._answers, what="Redis to start")
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.client.close()

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()
        with suppress(redis.ConnectionError):
            return self.client.ping()


@contextmanager
def cluster(folder, server=RedisServer):
    """Three masters. Yields the service's URL for them, and the servers."""
    with ExitStack() as stack:
        nodes, buses = [], []
        for number in range(3):
            buses.append(free_port())
            config = DURABLE | {"cluster-enabled": "yes", "cluster-port": buses[-1]}
            nodes.append(stack.enter_context(server(folder / f"node{number}", config)))
        for number, node in enumerate(nodes):
            slots = range(16384 * number // 3, 16384 * (number + 1) // 3)
            node.client.execute_command("CLUSTER", "ADDSLOTS", *slots)
            node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for node in nodes[1:]:
            node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", nodes[0].port, buses[0])
        wait_until(
            lambda: all(b"state:ok" in n.client.execute_command("CLUSTER", "INFO") for n in nodes),
            what="the cluster to form",
        )
        yield "redis+cluster://" + ",".join(f"127.0.0.1:{node.port}" for node in nodes), nodes


@contextmanager
def migrating(nodes, game_id):
    """The game's keys have gone to another master, and their slot follows at the end."""
    source = next(node for node in nodes if node.client.keys(f"*{game_id}"))
    target = next(node for node in nodes if node is not source)

    def ask(node, *command):
        return node.client.execute_command("CLUSTER", *command)

    slot = ask(source, "KEYSLOT", f"{{{game_id[:2]}}}")
    ask(target, "SETSLOT", slot, "IMPORTING", ask(source, "MYID"))
    ask(source, "SETSLOT", slot, "MIGRATING", ask(target, "MYID"))
    moving = ask(source, "GETKEYSINSLOT", slot, 9999)
    source.client.migrate("127.0.0.1", target.port, moving, 0, 9000)
    yield
    for node in (target, *nodes):
        ask(node, "SETSLOT", slot, "NODE", ask(target, "MYID"))


@contextmanager
def sentinel(folder, server=RedisServer):
    """A master, two replicas and three sentinels. Yields the URL, the servers and the sentinels."""
    with ExitStack() as stack:
        quick = DURABLE | {"repl-diskless-sync-delay": 0}
        master = stack.enter_context(server(folder / "master", quick))
        follow = quick | {"replicaof": f"127.0.0.1 {master.port}"}
        replicas = [stack.enter_context(server(folder / f"r{n}", follow)) for n in range(2)]
        wait_until(lambda: master.client.publish("x", "") + master.client.wait(2, 200) == 2)
        watch = {
            "sentinel monitor": f"games 127.0.0.1 {master.port} 2",
            "sentinel down-after-milliseconds": "games 1500",
            "sentinel failover-timeout": "games 3000",
        }
        watchers = [
            stack.enter_context(server(folder / f"s{n}", watch, ["--sentinel"])) for n in range(3)
        ]

        def acquainted(watcher):
            known = watcher.client.sentinel_master("games")
            return (known["num-slaves"], known["num-other-sentinels"]) == (2, 2)

        wait_until(lambda: all(map(acquainted, watchers)), what="the sentinels to meet")
        hosts = ",".join(f"127.0.0.1:{watcher.port}" for watcher in watchers)
        yield f"redis+sentinel://{hosts}/games", [master, *replicas], watchers
