import io

import pytest
from rich.text import Text

from signalbox_sdk._cli.exits import UsageError
from signalbox_sdk._cli.menu import Choice, Menu, choose
from signalbox_sdk._cli.screen import Quit, Screen
from signalbox_sdk._cli.server import Link, read_link
from signalbox_sdk._cli.tables import table_for


def choice(name, value=None):
    return Choice(Text(name), value or name, [name])


ROUTES = Menu("Claim", [choice("München–Zürich"), choice("Paris–Zürich")], searchable=True)
POWER = Menu("Power", [choice("D3 D2")])
MENU = Menu("Move", [choice("A1"), choice("A10"), choice("claim", ROUTES), choice("joker", POWER)])


def pick(monkeypatch, typed):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    return choose(Screen(), MENU)


@pytest.mark.parametrize(
    ("typed", "picked"),
    [
        (" 2 \r\n", "A10"),
        ("a1\n", "A1"),
        ("3\n2\n", "Paris–Zürich"),
        ("3\n\n1\n", "A1"),
        ("zurich MUN\n", "München–Zürich"),
        ("zürich\n2\n", "Paris–Zürich"),
        ("joker\nd3-d2\n", "D3 D2"),
        ("joker\nfrom D3 to D2\n", "D3 D2"),
        ("paris to zurich\n", "Paris–Zürich"),
        ("9\n-\n²²\n" + "9" * 5000 + "\n1\n", "A1"),
    ],
    ids=lambda text: ascii(text)[:20],
)
def test_a_choice_is_picked_by_number_or_by_name(monkeypatch, typed, picked):
    assert pick(monkeypatch, typed) == picked


@pytest.mark.parametrize("typed", ["", "q\n1\n", "d3 d2\n", "pa\n", "to\n", "-1\n", "1?\n"])
def test_nothing_is_picked_by_accident(monkeypatch, typed):
    with pytest.raises(Quit):
        pick(monkeypatch, typed)


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("abc_1", Link(None, "abc_1")),
        ("http://h:1/#/game/abc", Link("http://h:1", "abc")),
        (" <https://h/rail/#/join/abc/sb_x-Y/>\n", Link("https://h/rail", "abc", "sb_x-Y")),
        ("https://h/?from=chat#/join/abc/x", Link("https://h", "abc", "x")),
        ("http://h/v1/games/abc", Link("http://h", "abc")),
    ],
)
def test_links_are_read_as_people_paste_them(text, link):
    assert read_link(text) == link


@pytest.mark.parametrize("text", ["", "http://h/", "http://h/#/join/abc", "file:///#/game/abc"])
def test_what_is_no_link_is_explained(text):
    with pytest.raises(UsageError, match="not a game's id or link"):
        read_link(text)


def test_a_game_that_this_client_has_never_seen_can_be_played(monkeypatch, capsys):
    ruleset = {"family": "tokyo", "name": "Tokyo", "board": {}, "default_options": {}}
    game = {"seats": [{"name": "Ada"}], "state": {"round": 1}, "you": {"seat": 0}}
    moves = [{"type": "lay_track", "at": 3}, {"type": "pass"}]
    table, screen = table_for(ruleset, game, 80), Screen()
    screen.show(*table.position())
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
    assert choose(screen, table.menu(moves)) == moves[0]
    assert "1  lay track 3" in capsys.readouterr().out
