"""gzip, for whole replies and for streams."""

import struct
import zlib
from functools import lru_cache
from wsgiref.types import WSGIEnvironment

from werkzeug.http import parse_accept_header

WORTH_COMPRESSING = 1000  # bytes; less fits in one packet anyway
GZIPPED = ("Content-Encoding", "gzip")
_FASTEST = 1
_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_LAST_BLOCK = b"\x03\0"
_REMEMBERED_BYTES = 4096


def accepts_gzip(environ: WSGIEnvironment) -> bool:
    return _allows_gzip(environ.get("HTTP_ACCEPT_ENCODING"))


@lru_cache(64)
def _allows_gzip(header: str | None) -> bool:
    return parse_accept_header(header).quality("gzip") > 0


def gzipped(data: bytes) -> bytes:
    return zlib.compress(data, _FASTEST, wbits=16 + zlib.MAX_WBITS)


class GzipStream:
    """One gzip file (RFC 1952), written in parts that can each be read as soon as they arrive.

    A compressor holds about 250 KB, which is too much to keep for each stream. So each part gets a
    new one, which is told the end of what the client already has: most of a message repeats that.
    """

    __slots__ = ("_checksum", "_recent", "_size")

    def __init__(self) -> None:
        self._recent = b""
        self._checksum = self._size = 0

    def pack(self, data: bytes) -> bytes:
        header = b"" if self._size else _GZIP_HEADER
        packer = zlib.compressobj(_FASTEST, wbits=-zlib.MAX_WBITS, memLevel=5, zdict=self._recent)
        self._recent = (self._recent + data)[-_REMEMBERED_BYTES:]
        self._checksum = zlib.crc32(data, self._checksum)
        self._size += len(data)
        return header + packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH)

    def end(self) -> bytes:
        return _LAST_BLOCK + struct.pack("<II", self._checksum, self._size % 2**32)
