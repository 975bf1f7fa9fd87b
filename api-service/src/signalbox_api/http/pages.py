"""Files for browsers: the web table, the OpenAPI document and its page."""

from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory

from .compression import GZIPPED, WORTH_COMPRESSING, accepts_gzip, gzipped
from .replies import Tagged, tagged, unchanging

pages = Blueprint("pages", __name__)

_WEB_TABLE = Path(__file__).parent / "web_table"  # a link to clients/web/static, copied in a wheel
_DOCS_PAGE = Path(__file__).parent / "docs_page"
_SDK = Path(__file__).parent / "sdk"
_SWAGGER_UI = Path(str(files("flask_swagger_ui"))) / "dist"
_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self';"
    " frame-ancestors 'self'; object-src 'none'"
)


@pages.get("/")
@pages.get("/static/<path:name>")
def web_table(name: str = "index.html") -> Response:
    return _send(_WEB_TABLE, name, _POLICY)


@pages.get("/docs")
@pages.get("/docs/<name>")
def docs_page(name: str = "index.html") -> Response:
    folder = _SWAGGER_UI if name.startswith("swagger-ui") else _DOCS_PAGE
    return _send(folder, name, f"{_POLICY}; style-src 'self' 'unsafe-inline'")


@pages.get("/sdk/signalbox.js")
def sdk() -> Response:
    return _send(_SDK, "signalbox.js", _POLICY)


@pages.get("/openapi.json")
def openapi() -> Response:
    return unchanging(document(None))


@cache
def document(ruleset_id: str | None) -> Tagged:
    from .openapi.document import build_document  # pydantic would slow every worker's start.

    return tagged(build_document(ruleset_id))


def _send(folder: Path, name: str, policy: str) -> Response:
    response = send_from_directory(folder, name)
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    response.vary.add("Accept-Encoding")
    large = (response.content_length or 0) >= WORTH_COMPRESSING
    if response.status_code == 200 and large and accepts_gzip(request.environ):
        response.direct_passthrough = False
        response.set_data(_gzipped_file(response.get_data()))
        response.headers.add(*GZIPPED)
        response.headers["ETag"] = f"W/{response.headers['ETag']}"
    return response


_gzipped_file = lru_cache(200)(gzipped)
