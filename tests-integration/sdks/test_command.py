"""The signalbox command, driven through its standard input as a player would."""

import json
import re
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import pytest

from sdks.command import GAME_LINK, process, read_until
from sdks.proxy import Proxy

HOSTILE = "\x1b[2J[red]E\u202eve[/x]"


def actions(client, game_id, seat=0):
    events = client.list_events(game_id, limit=1000)["events"]
    return [e["action"] for e in events if e["type"] == "action" and e["seat"] == seat]


@pytest.fixture
def record(client):
    """A short solo game of London, in which every card is passed."""
    created = client.create_game("london", [{"name": "Zoë"}])
    seat = client.seat(created["game"]["id"], created["tokens"]["seats"][0])
    for _ in seat.turns():
        seat.act({"type": "pass"})
    return client.get_record(seat.game_id)


@pytest.mark.parametrize(
    ("arguments", "answers"),
    [
        ("london -o powers -o objectives=yes --bots random", ["1", "4", "h", "1"]),
        ("europe -o trains=12 -o tickets-drawn=3 --bots 2", ["h", "1", "h", "1", "c", "1", "1"]),
    ],
)
def test_a_whole_game_is_played_saved_and_replayed(signalbox, client, tmp_path, arguments, answers):
    path, lines = tmp_path / "game.json", cycle(answers)
    played = signalbox("play", *arguments.split(), "--save", path, typed=lambda: next(lines) + "\n")
    assert (played.code, played.err) == (0, "")
    totals = [str(score["total"]) for score in client.get_game(played.game_id)["result"]["scores"]]
    assert re.search(r"^Total(.*)", played.out, re.MULTILINE)[1].split() == totals
    assert json.loads(path.read_text()) == client.get_record(played.game_id)
    assert list(tmp_path.glob("state/**/*.json")) == []
    for shown in (signalbox("replay", path, "--moves"), signalbox("watch", played.game_id)):
        assert shown.code == 0
        assert re.search(r"^Total(.*)", shown.out, re.MULTILINE)[1].split() == totals


def test_london_takes_stations_by_name_and_explains_a_refusal(signalbox, client):
    setup = {"pencils": ["green", "blue", "pink", "purple"]}
    created = client.create_game("london", [{"name": "Ada"}], seed="example", setup=setup)
    game_id, token = created["game"]["id"], created["tokens"]["seats"][0]
    move = client.get_game(game_id, token=token)["you"]["legal_actions"][0]
    typed = f"?\nrules\nm\nnonsense\na1 b1\n{move['from']}-{move['to'].lower()}\np\n"
    played = signalbox("play", game_id, "--token", token, typed=typed)
    assert actions(client, game_id) == [move, {"type": "pass"}]
    assert " 3  ○         ┆[△]          □ ┆         △" in played.out
    assert "not a choice here" in played.out and re.search(r"> a1 b1\n.*D3", played.out)


def test_europe_asks_for_the_payment_second(signalbox, client):
    hand = ["locomotive", "yellow", "yellow", "yellow", "locomotive"]
    seats = [{"name": "Ada"}, {"bot": "random"}]
    created = client.create_game("europe", seats, setup={"train_cards": hand})
    game_id, token = created["game"]["id"], created["tokens"]["seats"][0]
    typed = "a c\nroutes münchen\nessen amst\n2\n"
    played = signalbox("play", game_id, "--token", token, typed=typed)
    cards = {"yellow": 2, "locomotive": 1}
    assert actions(client, game_id) == [
        {"type": "keep_tickets", "count": 2},
        {"type": "claim_route", "route": "amsterdam-essen", "cards": cards},
    ]
    assert len(re.findall(r"\d  Pay ", played.out)) == 3
    assert "München–Zürich 2 yellow, tunnel  open" in played.out


@pytest.mark.parametrize(
    ("answer", "settled"),
    [
        ("yellow", {"type": "pay_tunnel", "cards": {"yellow": 1}}),
        ("aba", {"type": "abandon_tunnel"}),
    ],
)
def test_europe_shows_a_tickets_way_and_settles_a_tunnel(signalbox, client, answer, settled):
    hands, face_up = ["yellow"] * 5 + ["red"] * 5, ["blue"] * 5
    setup = {
        "train_cards": [*hands, *face_up, "yellow", "red", "red"],
        "tickets": ["angora-athina"],
    }
    created = client.create_game("europe", [{"name": "Ada"}, {"bot": "random"}], setup=setup)
    game_id, token = created["game"]["id"], created["tokens"]["seats"][0]
    typed = f"all\ntickets\n\nmunchen zurich\n1\n{answer}\n"
    played = signalbox("play", game_id, "--token", token, typed=typed)
    assert [action["type"] for action in actions(client, game_id)[:2]] == [
        "keep_tickets",
        "claim_route",
    ]
    assert actions(client, game_id)[2:] == [settled]
    assert "Angora–Athína, 5 points: needs 5 trains\n    Angora–Smyrna 3 orange" in played.out
    assert "extra cost is 1 yellow card" in played.out
    assert "Abandon the tunnel  you lose 2 yellow" in played.out


def test_a_seat_is_resumed_after_quitting_and_forgotten_after_resigning(
    signalbox, client, tmp_path
):
    first = signalbox("play", typed="london\np\nq\n")
    (saved,) = tmp_path.glob("state/**/*.json")
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert json.loads(saved.read_text())["token"] not in first.out + first.err
    advice = first.err.partition("game: signalbox ")[2].split()
    assert (first.code, signalbox(*advice, typed="p\n").code) == (0, 0)
    assert len(actions(client, first.game_id)) == 2
    assert signalbox("play", "--resume", typed="resign\n").err == ""
    assert client.get_game(first.game_id)["seats"][0]["forfeited"] == "resigned"
    assert signalbox("play", "--resume").code == 2


def test_a_seat_that_cannot_be_saved_is_not_lost(signalbox, client, tmp_path):
    (tmp_path / "state").write_text("a file where the folder should be")
    first = signalbox("play", "london")
    advice = first.err.partition("game: signalbox ")[2].replace("'", "").split()
    signalbox(*advice, typed="p\n")
    assert actions(client, first.game_id) == [{"type": "pass"}]


def test_a_rematch_starts_a_new_game(signalbox, client, record):
    created = client.create_game(**record)
    game_id, token = created["game"]["id"], created["tokens"]["seats"][0]
    assert signalbox("play", game_id, "--token", token, typed="y\np\n").code == 0
    assert actions(client, client.get_game(game_id)["rematch_id"]) == [{"type": "pass"}]


def test_a_move_that_comes_too_late_does_not_land_on_the_next_card(signalbox, client):
    created = client.create_game("london", [{"name": "Ada"}], turn_seconds=600)
    game_id, token = created["game"]["id"], created["tokens"]["seats"][0]

    def answers():
        client.seat(game_id, token).act({"type": "pass"})
        yield from ("1\n", "")

    played = signalbox("play", game_id, "--token", token, typed=answers().__next__)
    assert "s left for this turn" in played.out and "Too late" in played.out
    assert actions(client, game_id) == [{"type": "pass"}]


@pytest.mark.slow
def test_friends_play_by_invite_while_a_spectator_watches(signalbox, service, client):
    with process("play", "london", "--invite", "--name", "Ada", "--url", service.url) as host:
        watch_link = read_until(host, GAME_LINK)
        invite_link = read_until(host, r"http://\S+/#/join/[\w-]+/\S+")[0]
        host.stdin.write("1\n" * 50)
        host.stdin.flush()
        with (
            process("watch", watch_link[0]) as spectator,
            process("play", invite_link, "--name", "Bo") as guest,
        ):
            guest.stdin.write("p\n" * 50)
            guest.stdin.flush()
            outputs = finish_together(host, guest, spectator)
    total = client.get_game(watch_link[1])["result"]["scores"][0]["total"]
    verdicts = [re.search(r"Game over\. (.*)", output)[1] for output in outputs]
    assert verdicts == [
        f"{who} with {total} points." for who in ("You win", "Ada wins", "Ada wins")
    ]
    late = signalbox("play", invite_link)
    assert late.code == 1 and "signalbox watch" in late.err


def finish_together(*children):
    with ThreadPoolExecutor(len(children)) as pool:
        results = list(pool.map(lambda child: child.communicate(timeout=150), children))
    assert [(c.returncode, err) for c, (_, err) in zip(children, results, strict=True)] == [
        (0, "")
    ] * len(children)
    return [out for out, _ in results]


def test_a_link_to_another_server_is_not_sent_the_key(signalbox, service, client, monkeypatch):
    game_id = client.create_game("london", [{"bot": "random"}])["game"]["id"]
    monkeypatch.setenv("SIGNALBOX_API_KEY", "a-key-that-the-service-would-refuse")
    assert signalbox("play", "london").code == 2
    with Proxy(service.url) as proxy:
        watched = signalbox("watch", f"{proxy.url}/#/game/{game_id}", "--json")
    assert not any("X-API-Key" in exchange.headers for exchange in proxy.exchanges)
    assert (
        list(map(json.loads, watched.out.splitlines()))
        == client.list_events(game_id, limit=1000)["events"]
    )


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_names_stay_text(signalbox, client, ruleset, tmp_path):
    seats = [{"name": "[red]Eve[/x] :smile:", "bot": "greedy"}] * 2
    game_id = client.create_game(
        ruleset, seats, options={"trains": 10} if ruleset == "europe" else {}
    )["game"]["id"]
    list(client.events(game_id))
    assert "[red]Eve[/x] :smile: (bot) (seat 1)" in signalbox("watch", game_id, "--from-start").out
    path = tmp_path / f"{HOSTILE.replace('/', '')}.json"
    path.write_text(json.dumps(client.get_record(game_id) | {"seats": [{"name": HOSTILE}] * 2}))
    shown = signalbox("replay", path, "--moves")
    assert "\\x1b[2J[red]E\\u202eve" in shown.out + shown.err
    assert not {"\x1b", "\u202e"} & set(shown.out + shown.err)


def test_replay_reads_a_record_however_it_was_saved(signalbox, record, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps([record], indent=2, ensure_ascii=False), "utf-16", newline="\r\n")
    piped = signalbox("replay", "-", typed=json.dumps(record))
    assert piped == signalbox("replay", path) and "Zoë" in piped.out
    assert "The game is not over" in signalbox("replay", path, "--until", "3").out
    assert json.loads(signalbox("replay", path, "--json").out)["result"]["winners"] == [0]


def test_replay_names_the_first_illegal_action_and_goes_on(signalbox, record, tmp_path):
    path = tmp_path / "games.jsonl"
    illegal = {"seat": 0, "action": {"type": "draw", "from": "A1", "to": "B1"}}
    broken = record | {"actions": [*record["actions"][:2], illegal]}
    path.write_text(f"\n{json.dumps(broken)}\n{json.dumps(record)}\n")
    judged = signalbox("replay", path)
    assert judged.code == 1 and "The record is legal" in judged.out
    assert re.search(r"games.jsonl, line 2: action 2 .*\(wrong_start\)", judged.err)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"ruleset": "london",\n"seats": [}', "line 2: not valid JSON"),
        ('{"name": "a case", "steps": []}', "signalbox conformance"),
        ('{"ruleset": "london", "seats": [{"name": "A"}], "sead": "x"}', "line 1: /sead"),
    ],
)
def test_replay_explains_a_bad_file(signalbox, tmp_path, content, cause):
    (path := tmp_path / "game.json").write_text(content)
    judged = signalbox("replay", path)
    assert judged.code == 2 and cause in judged.err


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("", 2, "usage: signalbox"),
        ("play paris", 2, "london"),
        ("play london --bots 4", 2, "seats 1 to 4"),
        ("play europe --bots 0", 2, "seats 2 to 5"),
        ("play london --bots clever", 2, "greedy"),
        ("play london -o trains=3", 2, "objectives, powers"),
        ("play europe -o trains=3", 2, "from 10 to 45"),
        ("play london --turn-seconds 0", 2, "/turn_seconds"),
        ("play london --name \udcff", 2, "not valid text"),
        ("play london --url localhost:8000", 2, "must look like"),
        ("play london --save /", 2, "cannot be written"),
        ("play london --api-key wrong", 2, "--api-key"),
        ("play --resume --seed 1", 2, "only for a new game"),
        ("play --token abc", 2, "needs the game's id"),
        ("replay missing.json", 2, "cannot be read"),
        ("watch nothing", 1, "game_not_found"),
    ],
    ids=ascii,
)
def test_a_mistake_gets_its_cause_and_exit_code(signalbox, arguments, code, cause):
    done = signalbox(*arguments.split())
    assert done.code == code and cause in done.err


def test_a_server_that_is_down_or_is_something_else(signalbox, service):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for url in (f"http://127.0.0.1:{closed.getsockname()[1]}", f"{service.url}/static"):
            done = signalbox("play", "london", "--url", url)
            assert done.code == 3 and url in done.err


def test_an_interrupt_keeps_the_seat_on_a_terminal_that_has_only_ascii(service):
    with process("play", "london", "--url", service.url, PYTHONIOENCODING="ascii") as child:
        assert "?" not in read_until(child, r"^ 1  .*")[0]
        read_until(child, r"\d  Pass")
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == 130
        assert re.fullmatch(r"signalbox: .* --resume \S+\n", child.stderr.read())


def test_a_closed_pipe_ends_the_command_quietly(service, client):
    game_id = client.create_game("london", [{"bot": "random"}])["game"]["id"]
    with process("watch", game_id, "--url", service.url) as child:
        child.stdout.close()
        assert (child.wait(60), child.stderr.read()) == (141, "")
