"""A loopback proxy that can lose requests and replies, and notes all that it carries."""

import random
import threading
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPMessage
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from urllib.parse import urlsplit

# All but the first strike after the service has done the work. A "short reply" is cut with no sign
# of it, as by a proxy that marks a body's end by hanging up.
FAULTS = ("lose request", "lose reply", "cut reply", "short reply", "bad gateway")
MOST_FAULTS_IN_A_ROW = 3
_HOP_HEADERS = {"connection", "content-length", "transfer-encoding", "keep-alive"}


@dataclass
class Exchange:
    method: str
    path: str
    headers: HTTPMessage
    fault: str | None
    replayed: bool = False


class Proxy(ThreadingHTTPServer):
    """`loss` is the share of requests that fail. With any, every stream is also cut short.

    With `holds`, it passes on no stream's "body", or not even its "head".
    """

    def __init__(self, upstream, loss=0.0, holds=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.upstream = urlsplit(upstream).netloc
        self.exchanges = []
        self.holds = holds
        self._loss = loss
        self._lock = threading.Lock()
        self._random = random.Random(1)
        self._faults = cycle(FAULTS)
        self._streaks = Counter()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def begin(self, method, path, headers, stream):
        route = (method, urlsplit(path).path)
        with self._lock:
            fault = None
            if stream and self._loss:
                fault = "cut stream"
            elif self._streaks[route] < MOST_FAULTS_IN_A_ROW and self._random.random() < self._loss:
                fault = next(self._faults)
            self._streaks[route] = self._streaks[route] + 1 if fault in FAULTS else 0
            self.exchanges.append(exchange := Exchange(*route, headers, fault))
        return exchange

    def stream_allowance(self, path):
        """Enough for at least one message, and nearly always ending in the middle of another."""
        with self._lock:
            return self._random.randrange(1000, 2000) * (1 if path.endswith("/events") else 40)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        self.close_connection = True
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        stream = self.headers.get("Accept") == "text/event-stream"
        exchange = self.server.begin(self.command, self.path, self.headers, stream)
        if exchange.fault == "lose request":
            return
        upstream = HTTPConnection(self.server.upstream, timeout=90)
        with suppress(OSError, HTTPException), closing(upstream):
            # Uncompressed, a stream is cut after fewer messages.
            headers = {k: v for k, v in self.headers.items() if k.lower() != "accept-encoding"}
            cut = exchange.fault == "cut stream"
            upstream.request(
                self.command, self.path, body or None, headers if cut else dict(self.headers)
            )
            reply = upstream.getresponse()
            exchange.replayed = reply.headers.get("Idempotency-Replayed") == "true"
            if reply.headers.get_content_type() == "text/event-stream" and self.server.holds:
                self._hold_stream(reply)
            elif reply.headers.get_content_type() == "text/event-stream":
                self._relay_stream(reply, exchange)
            else:
                self._relay_reply(reply, exchange.fault)

    do_GET = do_POST = do_DELETE = do_OPTIONS = relay

    def _relay_reply(self, reply, fault):
        body = reply.read()
        if fault == "bad gateway":
            self.send_error(502)
        elif fault == "short reply":
            self._send_head(reply, "Content-Length", len(body) // 2)
            self.wfile.write(body[: len(body) // 2])
        elif fault != "lose reply":
            self._send_head(reply, "Content-Length", len(body))
            self.wfile.write(body[: len(body) // 2] if fault == "cut reply" else body)

    def _hold_stream(self, reply):
        if self.server.holds == "body":
            self._send_head(reply, "Transfer-Encoding", "chunked")
        self.rfile.read(1)  # Until the client hangs up.

    def _relay_stream(self, reply, exchange):
        self._send_head(reply, "Transfer-Encoding", "chunked")
        left = self.server.stream_allowance(exchange.path) if exchange.fault else 2**40
        while left > 0 and (chunk := reply.read1(min(left, 4096))):
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
            left -= len(chunk)
        # A cut looks in turn like a broken connection and like a clean end.
        if left > 0 or len(self.server.exchanges) % 2:
            self.wfile.write(b"0\r\n\r\n")

    def _send_head(self, reply, name, value):
        self.send_response_only(reply.status)
        for header, text in reply.getheaders():
            if header.lower() not in _HOP_HEADERS:
                self.send_header(header, text)
        self.send_header(name, value)
        self.send_header("Connection", "close")
        self.end_headers()

    def log_message(self, *_):
        pass
