"""deploy/nginx.conf as it is, but for its addresses and the paths that nginx writes to."""

import os
import re
import socket
import struct
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from .api import Api
from .processes import free_port, wait_until
from .programs import need

DEPLOY = Path(__file__).parents[2] / "deploy"


def resolves_again():
    said = subprocess.run([need("nginx"), "-v"], capture_output=True, text=True).stderr
    return tuple(map(int, re.search(r"(\d+)\.(\d+)\.(\d+)", said).groups())) >= (1, 27, 3)


@contextmanager
def nginx(folder, changes):
    port, text = free_port(), (DEPLOY / "nginx.conf").read_text()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    for old, new in {
        "resolver 127.0.0.11": "resolver 127.0.0.1",
        "listen 8080": f"listen 127.0.0.1:{port}",
        "listen [::]:8080;": "",
        "worker_processes auto": "worker_processes 1",
        "http {": "http {" + "".join(f"{kind}_temp_path {kind};" for kind in kinds),
        **({} if resolves_again() else {" resolve ": " "}),
        **changes,
    }.items():
        assert old in text
        text = text.replace(old, new)
    (folder / "nginx.conf").write_text(text)
    here = "daemon off; master_process off; pid nginx.pid;"
    here += "user root;" if os.geteuid() == 0 else ""  # Some builds name a group that is missing.
    command = [need("nginx"), "-p", folder, "-e", "stderr", "-c", "nginx.conf", "-g", here]
    with subprocess.Popen(command) as process, Api(f"http://127.0.0.1:{port}") as api:

        def answers():
            assert process.poll() is None
            with suppress(httpx.TransportError):
                return api.get("/healthz").status_code == 200

        try:
            wait_until(answers)
            yield api
        finally:
            process.terminate()


class NameServer:
    """Answers every DNS question with `address`."""

    def __init__(self, address):
        self.address = address
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", 0))
        self.port = self._socket.getsockname()[1]
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        while True:
            query, peer = self._socket.recvfrom(512)
            head = query[:2] + struct.pack("!5H", 0x8180, 1, 1, 0, 0)
            answer = struct.pack("!3HIH", 0xC00C, 1, 1, 1, 4) + socket.inet_aton(self.address)
            self._socket.sendto(head + query[12:] + answer, peer)
