"""`python -m signalbox_rules.europe FILE`, as a map's author runs it."""

import json
import re
import subprocess
import sys
from xml.etree import ElementTree

from europe.maps import islands


def run(folder, board, *arguments):
    (folder / "mine.json").write_text(json.dumps(board))
    command = [sys.executable, "-m", "signalbox_rules.europe", "mine.json", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_it_draws_a_board_and_reports_its_games(tmp_path):
    done = run(tmp_path, islands(), "--games", "2")
    assert (done.returncode, done.stderr) == (0, "")
    assert "13 cities, 22 routes of 78 trains, and 15 tickets, for up to 3 seats" in done.stdout
    lines = re.findall(r"(\d) seats: \d+ turns each .* of \d+ tickets completed", done.stdout)
    assert lines == ["2", "3"]
    assert "Every ticket is worth about its shortest way." in done.stdout
    assert "Gullhaven" in ElementTree.parse(tmp_path / "mine.preview.svg").getroot().itertext()


def test_it_points_out_unfair_tickets_and_games_that_stall(tmp_path):
    board = islands(options={"trains": 45})
    board["tickets"][0]["points"], board["tickets"][1]["points"] = 20, 2
    done = run(tmp_path, board, "--games", "1", "--svg", "other.svg")
    assert done.stdout.split("Tickets to look at:\n")[1].splitlines() == [
        "ashfell-gullhaven: 20 points for a shortest way of 11 trains is high.",
        "ashfell-farpoint: 2 points for a shortest way of 8 trains is low.",
    ]
    assert "In 1 of 1 games no seat could use up its trains." in done.stdout
    assert (tmp_path / "other.svg").exists()
    short = run(tmp_path, islands(options={"trains": 12}), "--games", "0").stdout
    assert "farpoint-gullhaven: 16 points for a shortest way of 16 trains, and a seat has" in short


def test_a_fault_is_one_line_with_the_file_and_the_entry(tmp_path):
    board = islands()
    board["routes"][3]["length"] = "3"
    done = run(tmp_path, board)
    assert (done.returncode, done.stdout, len(list(tmp_path.iterdir()))) == (1, "", 1)
    assert done.stderr == (
        '/board/routes/3/length: mine.json: Route "gullhaven-millbay": '
        'Must be a whole number from 1 to 9, not "3".\n'
    )


def test_it_never_draws_over_the_board(tmp_path):
    assert run(tmp_path, islands(), "--svg", "./mine.json").returncode == 2
    assert json.loads((tmp_path / "mine.json").read_text()) == islands()
