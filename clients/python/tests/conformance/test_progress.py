"""The profile `progress`: any true way passes, and a false one or a leak fails."""

import pytest

TICKETS = 'for ticket in reply.get("progress", {}).get("tickets", []):\n    '
PREVIEWS = 'for preview in reply.get("previews", []):\n    '
DECK = 'game.snapshot()["state"]["deck"]'


def test_a_port_with_other_cheapest_ways_and_rounding_passes(conformance, engine, tmp_path):
    """Searching from the second city finds other ways of the same cost."""
    change = f"""\
from signalbox_rules.europe import _ways
if request["op"] == "progress" and not hasattr(_ways, "forwards"):
    _ways.forwards = _ways.WayFinder.cheapest
    def backwards(finder, ends, *more, **limits):
        way = _ways.forwards(finder, ends[::-1], *more, **limits)
        if way and way.routes[::-1] != _ways.forwards(finder, ends, *more, **limits).routes:
            open({str(tmp_path / "differed")!r}, "w").close()
        return way and way._replace(routes=way.routes[::-1])
    _ways.WayFinder.cheapest = backwards
{PREVIEWS}if preview.get("tunnel"): preview["tunnel"]["chance"] += 0.001"""
    run = conformance("--engine", engine(change), "--profile", "progress", "-qk", "/progress")
    assert run.code == 0, run.out
    assert (tmp_path / "differed").exists()


@pytest.mark.parametrize(
    ("change", "cases", "subject"),
    [
        (TICKETS + 'ticket["trains_needed"] = 1', "europe/progress/*-1", "].trains_needed"),
        (TICKETS + 'del ticket["routes"][-1:]', "europe/progress/*-1", "].routes"),
        (TICKETS + 'del ticket["to_claim"][-1:]', "europe/progress/*-1", "].to_claim"),
        (TICKETS + 'ticket["borrowed"] = []', "europe/progress/", "].borrowed"),
        (
            TICKETS + 'ticket["tickets_lost"] = [ticket["id"]]',
            "europe/progress/*-1",
            "].tickets_lost",
        ),
        (
            TICKETS + 'ticket["station_cities"][:1] = ["cadiz"] * ticket["station_opens_way"]',
            "europe/progress/",
            "].station_cities",
        ),
        (PREVIEWS + 'preview["points"] = 0', "london/progress/*-1", "preview.points"),
        (PREVIEWS + 'preview.pop("refused", 0)', "london/progress/*-1", "preview.refused.code"),
        (
            PREVIEWS + 'if preview.get("tunnel"): preview["tunnel"]["chance"] += 0.01',
            "europe/progress/*-1",
            "tunnel.chance",
        ),
        (
            PREVIEWS + f'if preview.get("tunnel"): preview["x"] = {DECK}[:3]',
            "europe/progress-secrecy/*-1",
            "].x",
        ),
        (
            f'if "progress" in reply: reply["progress"]["x"] = {DECK}[:1]',
            "europe/progress-secrecy/*-1",
            "progress.x",
        ),
    ],
)
def test_a_wrong_or_leaking_port_fails(conformance, engine, change, cases, subject):
    run = conformance("--engine", engine(change), "--profile", "progress", "-qk", cases)
    report = run.out.partition("expected:")
    assert (run.code, run.err) == (1, "") and subject in report[0] and "\n  rule: " in report[2]
