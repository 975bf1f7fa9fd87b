"""A package with a map of its own, installed beside the real service with no other change."""

from xml.etree import ElementTree

import pytest
from jsonschema import Draft202012Validator

from harness import Service, own_map
from harness.api import Api, ok, refused

LONG_ROUTE = "coldwater-saltmarsh"


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own-map")
    env = own_map.install(folder / "packages") | {"SIGNALBOX_RATE_LIMIT": "1000000"}
    with Service(folder, env, workers=1) as service, Api(service.url) as client:
        yield client


def test_it_is_listed_with_its_family_and_its_board(api):
    listed = {ruleset["id"]: ruleset for ruleset in ok(api.get("/v1/rulesets"))["rulesets"]}
    assert list(listed) == ["europe", "islands", "london"]
    assert (listed["islands"]["family"], listed["islands"]["max_seats"]) == ("europe", 3)
    board = ok(api.get("/v1/rulesets/islands"))["board"]
    assert (len(board["cities"]), board["route_points"]["5"]) == (13, 10)


def test_it_is_documented_with_examples_from_its_own_map(api):
    document = ok(api.get("/openapi.json"))
    (example,) = document["components"]["schemas"]["IslandsClaimRouteAction"]["examples"]
    assert example["route"] == "gullhaven-northlight"
    view = Draft202012Validator(document | {"$ref": "#/components/schemas/IslandsView"})
    view.validate(api.create("islands", 2).view(0)["state"])
    for_generators = api.get("/v1/rulesets/islands/openapi.json")
    assert "Game" in ok(for_generators)["components"]["schemas"]


def test_people_play_it_and_it_is_drawn(api):
    match = api.create("islands", 2, seed="a", setup={"train_cards": ["green"] * 5})
    for seat in (0, 1):
        ok(match.act(seat, match.view(seat)["you"]["legal_actions"][0]))
    claim = {"type": "claim_route", "route": "saltmarsh-coldwater", "cards": {"green": 5}}
    problem = refused(match.act(0, claim), 422, "unknown_route")
    assert problem["params"]["suggestions"][0] == LONG_ROUTE
    game = ok(match.act(0, claim | {"route": LONG_ROUTE}))
    assert game["state"]["seats"][0]["score"] == 10

    picture = ElementTree.fromstring(match.get("/board.svg").content)
    assert "Saltmarsh" in picture.itertext()
    assert list(picture.find(f".//*[@data-route='{LONG_ROUTE}']").itertext()) == ["A"]
    assert match.play()["result"]["winners"]


@pytest.mark.slow
def test_every_bot_plays_it_to_the_end(api):
    seats = [{"bot": bot} for bot in ("random", "greedy", "expert")]
    game = api.create("islands", seats, api_key=Service.api_key, seed="bots").finished(120)
    random, greedy, expert = (score["total"] for score in game["result"]["scores"])
    assert random < min(greedy, expert)
