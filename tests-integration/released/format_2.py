"""Games that hold all that format 2 added, for `freeze`. All have ended, so their views keep."""

from bench.rig import random_record
from harness import API_KEY
from harness.api import Match, ok

GUEST = {"name": "Di 東京", "external_id": "user-99", "ready": False}


def play_games(api):
    seats = [{"name": "Ada"}, {"name": "Bo"}, {"name": "Cy"}, GUEST]
    bank = {"clock": {"initial_seconds": 600, "increment_seconds": 5}, "metadata": {"league": "7"}}
    turns = {"turn_seconds": 600, "forfeit_after_timeouts": 2, "rematch": False}
    for settings, endings in ((bank, ["/seats/0/resign", "/seats/1/resign"]), (turns, ["/abort"])):
        match = api.create("london", seats, api_key=API_KEY, **settings)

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
