import base64
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from .processes import free_port

SECRET = "whsec_" + base64.b64encode(b"a secret of the tests, 32 bytes.").decode()


class Receiver:
    """A backend's webhook endpoint. It keeps only messages whose signature is right."""

    def __init__(self):
        self.port = free_port()
        self.settings = {
            "SIGNALBOX_WEBHOOK_URL_ACME": f"http://127.0.0.1:{self.port}/hooks?from=signalbox",
            "SIGNALBOX_WEBHOOK_SECRET_ACME": SECRET,
        }
        self.status = 204
        self.attempts = []
        self.messages = {}
        self.may_answer = threading.Event()
        self.may_answer.set()

    def __enter__(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                receiver.attempts.append((self.path, self.headers["webhook-id"]))
                receiver.may_answer.wait(30)
                message = Webhook(SECRET).verify(body, dict(self.headers))
                status = receiver.status
                if status < 300:
                    receiver.messages[self.headers["webhook-id"]] = message
                self.send_response(status)
                self.send_header("Location", "/elsewhere")
                self.end_headers()

            def log_message(self, *args):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Server(("127.0.0.1", self.port), Handler)
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.may_answer.set()
        self._server.shutdown()
        self._server.server_close()

    def about(self, game_id, kind=None):
        found = [m for m in list(self.messages.values()) if m["data"]["game_id"] == game_id]
        return sorted(
            (m for m in found if kind in (None, m["type"])), key=lambda m: m["data"]["version"]
        )
