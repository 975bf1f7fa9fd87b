"""docs/api.md keeps up with the service."""

import re
from pathlib import Path

from signalbox_api.http.openapi.document import build_document
from signalbox_api.problems import CODES

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")


def test_it_gives_every_error_code_its_status():
    for code, (status, _) in CODES.items():
        assert re.search(rf"^\| [^|]*{status}[^|]*\|.*`{code}`", PAGE, re.MULTILINE), code


def test_it_names_every_event_and_every_route_of_a_game():
    document = build_document()
    for kind in document["components"]["schemas"]["Event"]["discriminator"]["mapping"]:
        assert f"`{kind}`" in PAGE
    for path in document["paths"]:
        if tail := path.partition("{game_id}/")[2]:
            assert f"{tail.replace('{seat}', '{n}')}`" in PAGE
