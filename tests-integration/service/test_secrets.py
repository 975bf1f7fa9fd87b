"""Hidden cards, seeds and tokens never leak."""

import json
import re
from contextlib import ExitStack

from harness import API_KEY
from harness.api import new_key, ok
from harness.streams import following

VOLATILE = re.compile(r'"(id|at|created_at|updated_at|expires_at)": ?"[^"]*"')
DRAW = {"type": "draw_card"}


def test_games_that_differ_in_one_seats_secrets_look_alike_to_everyone_else(api):
    def all_that_others_get(hand, tickets, blind_draws):
        cards = ["blue"] * 5 + hand + ["green"] * 5 + ["white"] * 2
        setup = {
            "train_cards": cards + blind_draws + ["orange"] * 2,
            "tickets": ["berlin-roma", "berlin-london", "budapest-sofia", *tickets],
        }
        match = api.create("europe", 2, seed="alike", setup=setup, hints=True)
        others, texts = (None, match.host, match.tokens[0]), []
        with ExitStack() as stack:
            streams = [stack.enter_context(following(match, token)) for token in others]

            def act(seat, action):
                texts.extend(json.dumps(next(stream)) for stream in streams)
                ok(match.act(seat, action))

            offered = match.view(1)["you"]["legal_actions"]
            act(1, next(keep for keep in offered if len(keep["tickets"]) == 2))
            act(0, match.view(0)["you"]["legal_actions"][0])
            for seat in (0, 0, 1, 1):
                act(seat, DRAW)
            for refusal in (
                {"type": "claim_route", "route": "amsterdam-essen", "cards": {"yellow": 3}},
                {"type": "build_station", "city": "Wien!", "cards": {"red": 1}},
                {"type": "keep_tickets", "tickets": ["roma-smyrna"]},
            ):
                problem = ok(match.act(0, refusal), 422)
                assert problem["params"]
                texts.append(json.dumps(problem))
            texts.append(match.get("/hint", token=match.tokens[0]).text)
            for seat, action in ((0, DRAW), (0, DRAW), (1, {"type": "draw_tickets"})):
                act(seat, action)
            texts.extend(json.dumps(next(stream)) for stream in streams)
        for token in others:
            for suffix in ("", "?version=1", "/events", "/board.svg", "/record"):
                texts.append(match.get(suffix, token=token).text)
            with following(match, token, {"Last-Event-ID": "0"}) as resumed:
                texts.append(json.dumps(next(resumed)))
        events = ok(match.get("/events", token=match.tokens[1]))["events"]
        shown = [effect for event in events for effect in event["private_effects"]]
        return [VOLATILE.sub("", text) for text in texts], match.view(1)["state"], shown

    tickets = ["amsterdam-pamplona", "amsterdam-wilno", "roma-smyrna", "brindisi-zagrab"]
    first, own, shown = all_that_others_get(["red"] * 5, tickets, ["pink", "pink"])
    second, other, shown_other = all_that_others_get(
        ["black"] * 5, tickets[::-1], ["red", "locomotive"]
    )
    assert first == second
    assert own["hand"] != other["hand"] and own["tickets"] != other["tickets"]
    assert shown[:2] == [{"type": "card_drawn", "card": "pink"}] * 2
    assert [effect["card"] for effect in shown_other[:2]] == ["red", "locomotive"]
    assert (shown[2]["ticket"], shown_other[2]["ticket"]) == (tickets[3], tickets[0])


def test_private_effects_come_only_with_the_seats_own_token(api):
    match = api.create("europe", 2, API_KEY)
    match.play(moves=2)
    headers = {"Authorization": f"Bearer {match.tokens[0]}"}
    with match.stream(headers, after=2) as events, following(match, match.tokens[0]) as stream:
        before = next(stream)["game"]["state"]["hand"]
        after = ok(match.act(0, DRAW))["state"]["hand"]
        (card,) = (color for color, count in after.items() if count > before.get(color, 0))
        drawn = [{"type": "card_drawn", "card": card}]
        assert next(events)["private_effects"] == drawn
        assert next(stream)["events"][0]["private_effects"] == drawn
        ok(match.post("/seats/0/token", token=match.host))
        assert list(events) == []
    assert (
        ok(match.get("/events?after=2", token=match.tokens[1]))["events"][0]["private_effects"]
        == []
    )
    for credential in ({}, {"token": match.host}, {"api_key": API_KEY}):
        assert "private_effects" not in match.get("/events", **credential).text


def test_neither_redis_nor_the_log_holds_a_usable_secret(api, service):
    keys = [new_key() for _ in range(4)]
    match = api.create(seats=[{"name": "Ada"}, {"open": True}], key=keys[0], api_key=API_KEY)
    invite = ok(match.post("/invite", token=match.host, key=keys[1]))["invite"]
    secrets = [match.invite, invite, match.host, API_KEY, *keys]
    match.invite = invite
    match.join(key=keys[2])
    secrets += [
        *match.tokens,
        ok(match.post("/seats/0/token", token=match.host, key=keys[3]))["token"],
    ]
    for misplaced in (f"/v1/games/{match.host}", f"{match.path}?token={match.host}", f"/{invite}"):
        api.get(misplaced, headers={"X-Request-Id": match.host})

    written = b"".join(f.read_bytes() for f in (service.data_dir / "appendonlydir").iterdir())
    assert match.id.encode() in written and match.id in service.log()
    seed = re.search(rb'%s.*?"seed":"(\w+)"' % match.id.encode(), written, re.DOTALL)[1].decode()
    assert seed not in service.log()
    for secret in secrets:
        assert secret.encode() not in written and secret not in service.log()
