"""JSON in plain ASCII, for readers that guess its encoding or cut lines at U+2028."""

import json
import re

_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def to_ascii(data: bytes) -> bytes:
    """The same JSON with escapes, which orjson cannot write. Zoë becomes Zo\\u00eb."""
    if data.isascii():
        return data
    return _NOT_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], data.decode()).encode()
