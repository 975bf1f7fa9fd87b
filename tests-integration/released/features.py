"""Games with every setting and kind of entry, for `freeze`. No clock runs, so their views keep."""

from bench.rig import random_record
from harness import API_KEY
from harness.api import Match, ok

GUEST = {"name": "Di 東京", "external_id": "user-99", "ready": False}


def play_games(api):
    seats = [{"name": "Ada"}, {"name": "Bo"}, {"name": "Cy"}, GUEST]
    bank = {"clock": {"initial_seconds": 600, "increment_seconds": 5}, "metadata": {"league": "7"}}
    turns = {"turn_seconds": 600, "forfeit_after_timeouts": 2, "rematch": False}
    for settings, endings in ((bank, ["/seats/0/resign", "/seats/1/resign"]), (turns, ["/abort"])):
        match = api.create("london", seats, api_key=API_KEY, managed=False, **settings)

        def post(path, body=None, match=match):
            return ok(match.post(path, body, api_key=API_KEY))

        post("/seats/3/bot", {"bot": "random"})
        match.tokens[3] = None
        post("/seats/0/rename", {"name": "Ada L."})
        match.tokens[0] = post("/seats/0/token", {"keep_others": True})["token"]
        post("/pause")
        post("/seats/1/time", {"add_seconds": 30})
        post("/resume")
        post("/seats/2/timeout")
        post("/forget", {"external_id": GUEST["external_id"]})
        for path in endings:
            post(path)
        yield match
    packed = random_record(0, "europe", 4, {"preset": "published"})
    yield Match(api, ok(api.post("/v1/games", packed), 201))
    yield from _managed(api)
    yield _taken_back(api)


def _managed(api):
    """A resigned game, and its rematch, which is paused."""
    settings = {"turn_seconds": 600, "remind_seconds": 60, "rematch": True, "lookup_key": "daily"}
    match = api.create("europe", 2, api_key=API_KEY, managed=True, **settings)
    match.host = ok(match.post("/host/token", token=match.host))["token"]
    ok(match.post("/seats/1/resign", token=match.tokens[1]))
    for token in match.tokens:
        game = ok(match.post("/rematch", token=token))["game"]
    rematch = Match(api, match.created | {"game": game})
    rematch.host = match.host
    ok(rematch.post("/pause", token=rematch.host))
    yield from (match, rematch)


def _taken_back(api):
    match = api.create("london", 1, takebacks=True)
    match.play(moves=3)
    ok(match.post("/seats/0/take_back", token=match.tokens[0]))
    match.play(moves=1)
    return match
