import io

import pytest

from signalbox_sdk._terminal import console, plain


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("\x1b[2Jgone", "\\x1b[2Jgone"),
        ("\x9b31m\x07\x00\x7f", "\\x9b31m\\x07\\x00\\x7f"),
        ("a\r\nb\tc\u2028d", "a b c d"),
        ("\u202egnp.exe\u2066", "\\u202egnp.exe\\u2066"),
        ("\ud800", "\\ud800"),
    ],
    ids=ascii,
)
def test_control_characters_are_spelled_out(text, shown):
    assert plain(text) == shown


@pytest.mark.parametrize("text", ["Zoë", "李雷", "می\u200cخواهم", "👩\u200d🚀", "a\\b [x]"])
def test_names_in_any_script_are_unchanged(text):
    assert plain(text) == text


def test_the_console_reads_no_markup():
    file = io.StringIO()
    console(file=file).print("[red]Ada[/blue] :smile:")
    assert file.getvalue() == "[red]Ada[/blue] :smile:\n"
