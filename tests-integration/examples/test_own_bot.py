"""The programs of docs/your-own-bot.md run as they are written."""

import sys

import pytest

from harness.manual import ROOT, blocks
from sdks.tools import run
from signalbox_sdk import Client

FIRST, SECOND, SEARCH = blocks("docs/your-own-bot.md", "python")


def score(program, service, *arguments):
    output = run(sys.executable, "-c", program, *arguments, cwd=ROOT, SIGNALBOX_URL=service.url)
    return int(output.removeprefix("My bot scored"))


def test_the_first_bot_has_ten_lines_and_scores(service):
    assert len(FIRST.splitlines()) <= 10
    assert score(FIRST, service) > 60


def test_the_second_bot_plays_europe_to_the_end(service):
    program = SECOND.replace('"beginner"}])', '"beginner"}], seed="second")')
    assert program != SECOND and score(program, service) > 20


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [("london", {}), pytest.param("europe", {"trains": 12}, marks=pytest.mark.slow)],
)
def test_the_search_bot_takes_a_seat_by_its_invite_link_and_beats_chance(service, ruleset, options):
    with Client(service.url) as client:
        seats = [{"bot": "random"}, {"open": True}]
        created = client.create_game(ruleset, seats, options=options, seed="search")
        game_id = created["game"]["id"]
        link = f"{service.url}/#/join/{game_id}/{created['tokens']['invite']}"
        scored = score(SEARCH, service, link)
        game = client.get_game(game_id)
    assert (game["result"]["winners"], game["seats"][1]["score"]) == ([1], scored)
