"""Hidden cards, seeds and tokens never leak."""

import re

from harness import API_KEY
from harness.api import new_key, ok

VOLATILE = re.compile(r'"(id|at|created_at|expires_at)":"[^"]*"')


def test_games_that_differ_in_one_seats_secrets_look_alike_to_everyone_else(api):
    def all_that_others_get(hand, tickets, blind_draws):
        setup = {
            "train_cards": ["blue"] * 5 + hand + ["green"] * 5 + ["white"] * 2 + blind_draws,
            "tickets": ["berlin-roma", "berlin-london", "budapest-sofia", *tickets],
        }
        match = api.create("europe", 2, seed="alike", setup=setup, hints=True)
        offered = match.view(1)["you"]["legal_actions"]
        ok(match.act(1, next(keep for keep in offered if len(keep["tickets"]) == 2)))
        ok(match.act(0, match.view(0)["you"]["legal_actions"][0]))
        for seat in (0, 0, 1, 1):
            ok(match.act(seat, {"type": "draw_card"}))
        claim = {"type": "claim_route", "route": "amsterdam-essen", "cards": {"yellow": 3}}
        replies = [match.act(0, claim), match.get("/hint", token=match.tokens[0])]
        for token in (None, match.host, match.tokens[0]):
            for suffix in ("", "?version=1", "/events", "/board.svg", "/record"):
                replies.append(match.get(suffix, token=token))
        return [VOLATILE.sub("", reply.text) for reply in replies], match.view(1)["state"]

    first, own = all_that_others_get(
        ["red"] * 5, ["amsterdam-pamplona", "amsterdam-wilno", "roma-smyrna"], ["pink", "pink"]
    )
    second, other = all_that_others_get(
        ["black"] * 5, ["roma-smyrna", "brindisi-zagrab", "amsterdam-wilno"], ["red", "locomotive"]
    )
    assert first == second
    assert own["hand"] != other["hand"] and own["tickets"] != other["tickets"]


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
