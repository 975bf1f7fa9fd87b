"""Prints the document, for `make openapi`."""

import sys

import orjson

from .document import build_document

_STYLE = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
sys.stdout.buffer.write(orjson.dumps(build_document(), option=_STYLE))
