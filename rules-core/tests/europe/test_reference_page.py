"""docs/europe.md keeps up with the ruleset."""

import re
from pathlib import Path

from signalbox_rules import get_ruleset

ROOT = Path(__file__).resolve().parents[3]
PAGE = (ROOT / "docs" / "europe.md").read_text("utf-8")


def test_its_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    exec(example, {})


def test_it_names_every_code_type_and_field():
    rules = get_ruleset("europe")
    names = set(rules.refusals())
    for schema in rules.schemas().values():
        fields = schema.get("properties", {})
        names.update(fields, fields.get("type", {}).get("enum", []))
    assert not {name for name in names if f"`{name}`" not in PAGE}


def test_the_example_for_maps_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    page, names = Path("docs/europe-maps.md").read_text("utf-8"), {}
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], names)
    assert names["DEFINITION"].schema_prefix == "Islands"
