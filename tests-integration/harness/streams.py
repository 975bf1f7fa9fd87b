"""Reads a game's stream."""

import json
from contextlib import contextmanager

from .api import STREAM


@contextmanager
def following(match, token=None, headers=None, **params):
    """Yields an iterator of the stream's messages."""
    headers = STREAM | ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
    with match.api.http.stream("GET", match.path, headers=headers, params=params) as response:
        assert response.status_code == 200
        assert response.headers["Content-Type"] == "text/event-stream"
        yield _messages(response)


def _messages(response):
    for line in response.iter_lines():
        assert not line.startswith("event:")
        if line.startswith("id: "):
            version = int(line[4:])
        elif line.startswith("data: "):
            message = json.loads(line[6:])
            assert message["game"]["version"] == version
            yield message
