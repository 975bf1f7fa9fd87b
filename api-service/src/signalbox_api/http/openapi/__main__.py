"""Prints the document or, given a ruleset's id, the one for generators."""

import sys

import orjson

from .document import build_document

_STYLE = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
sys.stdout.buffer.write(orjson.dumps(build_document(*sys.argv[1:]), option=_STYLE))
