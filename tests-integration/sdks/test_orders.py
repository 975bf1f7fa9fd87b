"""The terminal game beyond moves: endings, clocks, invitations, and maps from outside."""

import json
import os
import pty
import re
import subprocess
import sys
from itertools import chain, cycle
from threading import Event

import pytest

from harness import Service, own_map
from sdks.command import GAME_LINK, process, read_until, sit
from sdks.proxy import Proxy
from signalbox_sdk import Client, Unreachable

ADA, BO = {"name": "Ada"}, {"name": "Bo"}


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_resigning_loses(signalbox, client, ruleset, tmp_path):
    game_id, play = sit(client, ruleset, ADA, BO)
    played = signalbox(*play, "--save", tmp_path / "game.json", typed="resign\n")
    assert (played.code, played.err) == (0, "")
    assert "Game over. You resigned. Bo wins." in played.out
    assert re.search(r"^Rank +2 +1", played.out, re.MULTILINE)
    assert "Game over. Ada resigned. Bo wins." in signalbox("watch", game_id).out
    assert "a forfeit ended the game" in signalbox("replay", tmp_path / "game.json").out


def test_a_seat_that_resigned_can_come_back_to_watch(signalbox, client):
    game_id, play = sit(client, "london", ADA, BO, {"name": "Cy"})
    assert "--resume" in signalbox(*play, typed="resign\n").err
    client.time_out(game_id, 2)
    client.resign(game_id, 1)
    assert "You resigned. Bo resigned. Cy wins." in signalbox("play", "--resume").out


def test_the_host_runs_the_clock_and_calls_the_game_off(signalbox, client):
    typed = "?\npause\ntime 0 600\ntime x\nrename  Zoë  B\nresume\ntimeout 0\nabort\n"
    flags = ("--clock", "600+5", "--metadata", "league=a=b", "--no-rematch")
    played = signalbox("play", "london", *flags, typed=typed)
    assert (played.code, played.err) == (0, "")
    assert re.search(r"Time left: You (19|20):\d\d\. The clocks are stopped\.", played.out)
    for told in ("stopped the clocks", "got 600 s more", "time SEAT SECONDS", "called Zoë  B"):
        assert told in played.out
    assert "called off, and nobody wins" in played.out and "Play again?" not in played.out
    game = client.get_game(played.game_id)
    assert game["clock"] == {"initial_seconds": 600, "increment_seconds": 5}
    assert (game["outcome"]["reason"], game["seats"][0]["timeouts"]) == ("aborted", 0)


def test_a_move_after_the_time_ran_out_is_told_so(signalbox, client):
    game_id, play = sit(client, "london", ADA, BO, turn_seconds=600, forfeit_after_timeouts=1)

    def answers():
        client.time_out(game_id, 0)
        yield from ("p\n", "")

    played = signalbox(*play, typed=answers().__next__)
    assert "forfeits after 1 timeout" in played.out and "Too late: your time ran out" in played.out
    assert "Game over. You ran out of time. Bo wins." in played.out


def test_friends_accept_or_decline_and_the_host_starts(signalbox, client, tmp_path):
    flags = ("--name", "Ada", "--friend", "Bo", "--friend", "Cy", "--wait", "--no-spectators")
    with process("play", "london", *flags) as waiting:
        bo, cy = (read_until(waiting, f"For {name}: signalbox (.*)")[1] for name in ("Bo", "Cy"))
        read_until(waiting, "Waiting for")
    bo, cy = (command.replace("'", "").split() for command in (bo, cy))
    (host,) = (json.loads(path.read_text()) for path in tmp_path.glob("state/**/*.json"))
    assert "You have left" in signalbox(*cy, typed="decline\n").out
    assert signalbox(*bo, "--do", "ready").code == 0
    assert signalbox(*bo, "--do", "abort").code == 1
    assert signalbox(*bo, "--do", "dance").code == 2
    assert signalbox("watch", bo[1]).code == 1
    client.seat_bot(host["game_id"], 2, "random", token=host["host_token"])
    started = signalbox("play", "--resume", typed="2\nseats\nstart\nq\n")
    assert re.search(r"0  Ada, not ready\n 1  Bo\n 2  Random bot", started.out)
    assert "Your move" in started.out
    client.abort(host["game_id"], token=host["host_token"])
    assert "called off" in signalbox("watch", bo[1], bo[2], "--from-start").out


def test_another_device_and_forgetting(signalbox, client):
    game_id, play = sit(client, "london", ADA, BO)
    command = re.search(r"device: signalbox (.*)", signalbox(*play, "--do", "device").out)[1]
    assert signalbox(*command.replace("'", "").split(), typed="forget\n").err == ""
    watched = signalbox("watch", game_id, "--from-start").out
    assert "Former player resigned. Bo wins." in watched and "Ada" not in watched


def test_a_review_and_a_declined_rematch(signalbox, client):
    game_id, play = sit(client, "london", ADA, {"bot": "random"}, hints=False)
    played = signalbox(*play, typed="p\np\np\nresign\nreview\n")
    differing = len(re.findall(r"You passed\.  The bot: \w+ → \w+", played.out))
    assert f"{3 - differing} of your 3 moves matched" in played.out and differing

    created = client.create_game("london", [ADA, BO])
    game_id, (ada, bo) = created["game"]["id"], created["tokens"]["seats"]
    client.abort(game_id)
    offer = client.rematch(game_id, token=bo)["id"]
    assert "declined" in signalbox("play", game_id, f"--token={ada}", typed="no\n").out
    assert client.get_game(offer)["seats"][0]["open"]


def test_on_a_terminal_orders_are_heard_during_a_wait(service):
    keyboard, terminal = pty.openpty()
    command = [sys.executable, "-m", "signalbox_sdk", "play", "london", "--invite"]
    options = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "--url", service.url], **options, encoding="utf-8") as child:
        try:
            read_until(child, GAME_LINK)
            for awaited, typed in (("Waiting for", "?"), ("calls the game off", "bot 1 random")):
                read_until(child, awaited)
                os.write(keyboard, f"{typed}\n".encode())
            read_until(child, "The random bot took seat 1")
            read_until(child, r"\d  Pass")
            os.write(keyboard, b"q\n")
            assert child.wait(60) == 0
        finally:
            child.kill()
            os.close(keyboard)
            os.close(terminal)


def test_a_whole_game_takes_one_stream_and_no_polls(signalbox, service):
    with Proxy(service.url) as proxy:
        played = signalbox("play", "london", "--bots", "1", "--url", proxy.url, typed="p\n" * 50)
    reads = [x for x in proxy.exchanges if x.method == "GET" and played.game_id in x.path]
    assert "Game over" in played.out and 2 <= len(reads) < 6


@pytest.mark.parametrize("death", ["loud", "silent"])
def test_a_stream_that_died_during_a_prompt_is_replaced(signalbox, monkeypatch, death):
    follow, over = Client.follow, Event()

    def dead(*args, **kwargs):
        monkeypatch.setattr(Client, "follow", follow)
        if death == "silent":
            over.wait()
        raise Unreachable("No reply.")
        yield

    monkeypatch.setattr(Client, "follow", dead)
    played = signalbox("play", "london", typed="p\np\n")
    over.set()
    assert played.code == 0 and played.out.count("You passed.") == 2


@pytest.mark.slow
def test_a_map_from_outside_is_drawn_and_played(signalbox, tmp_path):
    lines = chain(["?", "m", "routes saltmarsh", "1", "d"], cycle(["h", "1"]))
    with Service(tmp_path, own_map.install(tmp_path / "packages"), workers=1) as service:
        url, path = ("--url", service.url), tmp_path / "game.json"
        played = signalbox(
            "play", "islands", "--seed", "1", "--save", path, *url, typed=lambda: next(lines) + "\n"
        )
        replayed = signalbox("replay", path, "--moves", *url)
    assert (played.code, played.err, replayed.code) == (0, "", 0)
    assert "•Gullhaven" in played.out and "Coldwater–Saltmarsh 5 green" in played.out
    assert re.search(r"You drew \w+ from the deck", played.out) and "Game over" in replayed.out
    assert json.loads(path.read_text())["ruleset"] == "islands"
    assert "Most tickets" in played.out and "station" not in played.out.lower()
