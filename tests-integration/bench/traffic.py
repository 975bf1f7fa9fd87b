"""The bytes that one seat is sent to follow a game."""

import zlib
from contextlib import ExitStack

from harness import Service
from harness.api import STREAM, Api, ok

from .rig import random_record

_GAMES = {"London": ("london", 4, None), "published Europe": ("europe", 4, {"preset": "published"})}
_ENCODINGS = ("identity", "gzip")


def bytes_for_a_seat(folder):
    env = {"SIGNALBOX_RATE_LIMIT": 1_000_000}
    with Service(folder, env, workers=1) as service, Api(service.url) as api:
        for name, setting in _GAMES.items():
            record = random_record(0, *setting)
            print(f"Bodies sent to one seat in a {name} game of {len(record['actions'])} moves")
            for way, sizes in _measure(api, record).items():
                plain, packed = (sizes[encoding] / 1000 for encoding in _ENCODINGS)
                print(f"  {way}: {plain:.0f} KB, and {packed:.0f} KB with gzip")


def _measure(api, record):
    match = api.create(**record | {"actions": None})
    seat = {"Authorization": f"Bearer {match.tokens[0]}"}
    read, streamed = dict.fromkeys(_ENCODINGS, 0), dict.fromkeys(_ENCODINGS, 0)
    with ExitStack() as stack:
        streams = {}
        for encoding in _ENCODINGS:
            headers = seat | STREAM | {"Accept-Encoding": encoding}
            reply = stack.enter_context(api.http.stream("GET", match.path, headers=headers))
            unzip = zlib.decompressobj(31).decompress if encoding == "gzip" else bytes
            streams[encoding] = reply.iter_raw(), unzip
        for move in [None, *record["actions"]]:
            if move:
                ok(match.act(move["seat"], move["action"]))
            for encoding, (parts, unzip) in streams.items():
                reply = match.get(headers=seat | {"Accept-Encoding": encoding})
                read[encoding] += reply.num_bytes_downloaded
                text = b""
                while not (b"data: " in text and text.endswith(b"\n\n")):
                    streamed[encoding] += len(part := next(parts))
                    text += unzip(part)
    return {"a request for each version": read, "the stream, with its events": streamed}
