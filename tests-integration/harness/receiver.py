import base64
import socket
import ssl
import subprocess
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from .processes import free_port
from .programs import need

SECRET = "whsec_" + base64.b64encode(b"a secret of the tests, 32 bytes.").decode()


def self_signed(folder):
    """The files of a certificate for 127.0.0.1, and of its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([need("openssl"), *request.split(), *files], check=True, capture_output=True)
    return certificate, key


class Receiver:
    """A backend's webhook endpoint. It keeps only messages whose signature is right.

    `tls` is a certificate and its key. `status` may be a function of the message.
    """

    def __init__(self, key_name="ACME", tls=None):
        self.port = free_port()
        url = f"http{'s' if tls else ''}://127.0.0.1:{self.port}/hooks?from=signalbox"
        self.settings = {
            f"SIGNALBOX_WEBHOOK_URL_{key_name}": url,
            f"SIGNALBOX_WEBHOOK_SECRET_{key_name}": SECRET,
        }
        self.status = 204
        self.headers = {"Location": "/elsewhere"}
        self.attempts = []
        self.requests = []
        self.attempted_at = []
        self.messages = {}
        self.taken_at = {}
        self.connections = []
        self.may_answer = threading.Event()
        self.may_answer.set()
        self._tls = tls

    def __enter__(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def handle(self):
                receiver.connections.append(self.connection)
                with suppress(OSError):
                    super().handle()

            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                status = receiver._take(self.path, self.headers, body)
                reply = b"" if status == 204 else b"Thank you."
                self.send_response(status)
                for name, value in (receiver.headers | {"Content-Length": len(reply)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply)

            def log_message(self, *args):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Server(("127.0.0.1", self.port), Handler)
        if self._tls:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*self._tls)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.may_answer.set()
        self._server.shutdown()
        self._server.server_close()
        while self.connections:
            with suppress(OSError):
                self.connections.pop().shutdown(socket.SHUT_RDWR)

    def _take(self, path, headers, body):
        message_id = headers["webhook-id"]
        self.attempted_at.append(time.time())
        self.attempts.append((path, message_id))
        self.requests.append((headers, body))
        self.may_answer.wait(30)
        message = Webhook(SECRET).verify(body, dict(headers))
        status = self.status(message) if callable(self.status) else self.status
        if status < 300:
            self.taken_at.setdefault(message_id, time.time())
            self.messages[message_id] = message
        return status

    def about(self, game_id, kind=None):
        found = [m for m in list(self.messages.values()) if m["data"]["game_id"] == game_id]
        return sorted(
            (m for m in found if kind in (None, m["type"])), key=lambda m: m["data"]["version"]
        )
