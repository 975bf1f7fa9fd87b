"""The terminal game says what the service knows: scores, worth, risks and reasons."""

import json
import re

import pytest

from sdks.command import GAME_LINK, process, read_until, sit
from signalbox_sdk._conformance.protocol.fixtures import DRAW, PASS, SHORT_GAME, passes

ADA, BO = {"name": "Ada"}, {"name": "Bo"}


def flat(text):
    return " ".join(text.split())


def test_london_shows_what_a_section_is_worth_and_reads_to(signalbox, client):
    game_id, play = sit(client, "london", ADA, setup=SHORT_GAME)
    out = signalbox(*play, typed="c6 to j1\nA1\nC6 to E6\n").out
    assert "C6 → E6 ○  +4 district, Thames" in out
    assert "> c6 to j1\nNo section can join C6 and J1." in out
    assert "> A1\nNo section can join C6 and A1." in out
    assert [event["action"] for event in client.list_events(game_id)["events"]] == [DRAW]
    assert "Ada: 4" in out and "Rating: 1, 87 to the next" in out


def with_power(power, *actions):
    others = [p for p in ("circle", "joker", "switch", "double_section") if p != power]
    powers = dict(zip(SHORT_GAME["pencils"], [power, *others], strict=True))
    setup = SHORT_GAME | {"powers": powers}
    return {"options": {"powers": True}, "setup": setup, "actions": list(actions)}


def test_london_warns_of_a_power_that_is_about_to_be_lost(signalbox, client):
    _, play = sit(client, "london", ADA, **with_power("joker", *passes(3)))
    turns = signalbox(*play, typed="p\n").out.split("You passed.")
    assert ["Your power is lost unless" in turn for turn in turns] == [False, True]


def test_a_section_named_in_a_powers_menu_is_not_drawn_unasked(signalbox, client):
    game_id, play = sit(client, "london", ADA, **with_power("joker"))
    assert "Did you mean" in signalbox(*play, typed="joker\nC6 E6\n").out
    assert client.get_game(game_id)["version"] == 0


def test_an_early_circle_shows_its_loss(signalbox, client):
    draws = [
        {"seat": 0, "action": DRAW | {"from": a, "to": b}} for a, b in [("C6", "E6"), ("E6", "E7")]
    ]
    _, play = sit(client, "london", ADA, **with_power("circle", *draws))
    out = signalbox(*play, typed="circle\n").out
    assert re.search(r"Circle C6  2 points fewer than E\d", out)
    assert "your circle places itself" in out


def europe(client, hand, tickets):
    """Ada starts, and both seats have kept all their tickets."""
    setup = {"train_cards": hand, "tickets": tickets}
    game_id, play = sit(client, "europe", ADA, BO, seed="s", setup=setup)
    for seat in (0, 1):
        player = client.seat(game_id, client.add_device(game_id, seat))
        player.act(max(player.view()["you"]["legal_actions"], key=lambda a: len(a["tickets"])))
    return game_id, play


def test_europe_gives_the_services_reasons(signalbox, client):
    game_id, play = europe(client, ["green"] * 2 + ["red"] * 3, [])
    typed = "amsterdam to london\nessen amst\nstation wien\n"
    out = signalbox(*play, typed=typed).out
    assert "Amsterdam–London costs 2 locomotives. You are 2 locomotives short." in out
    assert "Amsterdam–Essen costs 3 yellow cards" in out
    assert "Pay 1 green  the station costs 4 points" in out
    assert client.get_game(game_id)["state"]["stations"] == {}


def test_europe_shows_a_tunnels_risk_before_any_card_is_played(signalbox, client):
    game_id, play = europe(client, ["green"] * 3 + ["locomotive"] * 2, [])
    out = flat(signalbox(*play, typed="venezia zurich\n").out)
    assert re.search(r"Pay 2 green tunnel: each green or locomotive turned .* 100% that", out)
    assert re.search(
        r"Pay 2 locomotive tunnel: each locomotive turned costs one more, \d\d% that you can pay, "
        r"else you lose these cards; \+2",
        out,
    )
    assert client.get_game(game_id)["state"]["tunnel"] is None


def test_europe_counts_a_station_as_the_final_score_does(signalbox, client):
    hands = ["red"] * 5 + ["locomotive"] * 5
    game_id, play = europe(client, hands, ["budapest-sofia"])
    ada, bo = (client.seat(game_id, client.add_device(game_id, seat)) for seat in (0, 1))
    ada.act({"type": "build_station", "city": "sofia", "cards": {"red": 1}})
    bo.act({"type": "claim_route", "route": "bucuresti-sofia", "cards": {"locomotive": 2}})
    if bo.view()["state"]["phase"] == "tunnel":
        bo.act(bo.view()["you"]["legal_actions"][0])
    out = flat(signalbox(*play, typed="resign\n").out)
    assert "Budapest–Sofia, 5 points: needs 4 trains, by your station in Sofia" in out
    total = client.get_game(game_id)["result"]["scores"][0]["total"]
    assert f"If the game ended now: {total} " in out


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_the_review_never_faults_a_move_from_a_hint(signalbox, client, ruleset):
    _, play = sit(client, ruleset, ADA, {"bot": "random"}, hints=True, seed="h1")
    typed = "hint random\n2\n" * 4 + "resign\nreview\n"
    out = signalbox(*play, typed=typed).out
    assert "The bot:" not in out and re.search(r"\b([1-4]) of your \1 moves? matched", out)


def test_a_new_europe_game_has_a_beginner_and_a_first_player_by_chance(signalbox, client):
    games = [client.get_game(signalbox("play", "europe", "--seed", s).game_id) for s in "abcdea"]
    first = [game["options"]["first_seat"] for game in games]
    assert set(first) == {0, 1} and first[0] == first[-1]
    assert games[0]["seats"][1]["bot"] == "beginner"
    chosen = signalbox("play", "europe", "-o", "first-seat=1", "--bots", "skilled")
    assert "Skilled bot starts" in chosen.out


@pytest.mark.parametrize("name", [" ", "\u3164", "\u200b\u00a0"], ids=ascii)
def test_a_name_that_shows_nothing(signalbox, client, name, tmp_path):
    _, play = sit(client, "london", ADA, {"name": name})
    assert "with Ada, Player 2" in signalbox(*play).out
    record = {"ruleset": "london", "seats": [ADA, {"name": name}], "actions": passes(1, seats=2)}
    assert "Player 2: Pass" in signalbox("replay", "-", "--moves", typed=json.dumps(record)).out


def test_a_leaver_is_told_as_one_and_does_not_win(signalbox, client):
    first = [{"seat": 1, "action": PASS}]
    game_id, play = sit(client, "london", ADA, BO, setup=SHORT_GAME, actions=first)
    client.leave(game_id, 1)
    assert "Game over. Bo left. You win with 0 points." in signalbox(*play, typed="p\n" * 20).out
    told = signalbox("watch", game_id, "--from-start").out
    assert "Bo passed.\nBo left." in told and "The bot that plays for Bo drew" in told


def test_a_seats_earlier_player_is_not_mistaken_for_its_present_one(signalbox, client):
    game_id, _ = sit(client, "london", ADA, {"name": "Mallory", "ready": False}, {"open": True})
    client.ready_seat(game_id, 1)
    client.leave(game_id, 1)
    client.join(game_id, client.replace_invite(game_id), "Bo")
    client.abort(game_id)
    told = signalbox("watch", game_id, "--from-start").out
    assert "Bo agreed" not in told and told.count("Bo joined") == 1


def test_a_move_is_taken_back_and_left_out_of_the_review(signalbox, client):
    played = signalbox("play", "london", "--bots", "1", typed="undo\n1\nundo\np\nresign\nreview\n")
    assert "You have no move to take back." in played.out and "You took a move back." in played.out
    own = [s["action"] for s in client.get_record(played.game_id)["actions"] if s["seat"] == 0]
    assert own == [PASS] and "of your 1 move matched" in played.out


@pytest.mark.parametrize(
    ("flags", "allowed"),
    [
        ("", True),
        ("--no-takebacks", False),
        ("--friend Bo", False),
        ("--friend Bo --takebacks", True),
    ],
)
def test_take_backs_are_on_when_one_person_plays(signalbox, client, flags, allowed):
    with process("play", "london", *flags.split()) as child:
        game_id = read_until(child, GAME_LINK)[1]
    assert client.get_game(game_id)["takebacks"] is allowed


def test_with_a_key_the_players_still_run_their_own_game(signalbox, service, client):
    played = signalbox("play", "london", "--api-key", service.api_key, typed="rename Bo\nh\n1\n")
    assert "now called Bo" in played.out and "You drew" in played.out
    assert signalbox("play", "--resume", "--do", "abort").code == 0
    assert "called off" in signalbox("watch", played.game_id).out


def test_a_managed_game_offers_only_what_the_app_allows(signalbox, client):
    _, play = sit(client, "london", ADA, {"bot": "random"}, managed=True)
    played = signalbox(*play, typed="?\nrename Bo\n" + "p\n" * 40)
    assert (played.code, played.err) == (0, "") and "Game over." in played.out
    assert "Ask the app" in played.out and "gives up the game" in played.out
    for offer in ("To watch", "h hint", "undo", "changes your name", "`review`", "Play again"):
        assert offer not in played.out
