from itertools import product
from random import Random

import pytest

from europe.helpers import ROUTES, TICKETS, final_result


def test_a_score_shows_its_parts():
    result = final_result(
        routes=[["angora-smyrna", "angora-erzurum"], ["athina-smyrna"]],
        stations=[["athina", "riga"]],
        tickets=[["angora-athina", "paris-wien"]],
    )
    assert result["winners"] == [0]
    assert result["scores"][0] == {
        "total": 8 - 3 + 4 + 10,
        "route_points": 8,
        "ticket_points": -3,
        "tickets_completed": 1,
        "station_points": 4,
        "stations_built": 2,
        "longest_path": 6,
        "longest_path_points": 10,
        "tickets": [
            {"id": "angora-athina", "completed": True, "points": 5},
            {"id": "paris-wien", "completed": False, "points": -8},
        ],
        "borrowed_routes": [{"city": "athina", "route": "athina-smyrna"}],
        "path": ["angora-erzurum", "angora-smyrna"],
    }


def test_a_station_lends_one_route_for_all_tickets():
    score = final_result(
        routes=[["angora-smyrna", "palermo-roma"], ["athina-smyrna", "palermo-smyrna"]],
        stations=[["smyrna"]],
        tickets=[["angora-athina", "roma-smyrna"]],
    )["scores"][0]
    assert score["borrowed_routes"] == [{"city": "smyrna", "route": "palermo-smyrna"}]
    assert score["ticket_points"] == 8 - 5


def test_stations_are_chosen_together():
    score = final_result(
        routes=[[], ["angora-smyrna", "athina-smyrna", "angora-erzurum", "athina-sofia"]],
        stations=[["angora", "athina"]],
        tickets=[["angora-athina"]],
    )["scores"][0]
    assert (score["ticket_points"], score["longest_path"]) == (5, 0)


def test_between_equal_points_a_station_completes_more_tickets():
    own = ["athina-smyrna", "angora-constantinople", "constantinople-sofia"]
    own += ["sarajevo-zagrab", "venezia-zagrab"]
    score = final_result(
        routes=[own, ["sarajevo-sofia", "athina-sofia"]],
        stations=[["sofia"]],
        tickets=[["constantinople-venezia", "angora-athina", "smyrna-sofia"]],
    )["scores"][0]
    assert (score["ticket_points"], score["tickets_completed"]) == (0, 2)


def test_an_unclaimed_route_cannot_be_borrowed():
    table = {
        "routes": [["angora-smyrna"]],
        "stations": [["smyrna"]],
        "tickets": [["angora-athina"]],
    }
    assert final_result(**table)["scores"][0]["ticket_points"] == -5


def test_a_path_may_pass_through_a_city_again():
    loop = ["amsterdam-essen", "essen-frankfurt", "amsterdam-frankfurt"]
    routes = [[*loop, "amsterdam-london", "amsterdam-bruxelles"]]
    assert final_result(routes=routes)["scores"][0]["longest_path"] == 10
    assert final_result(routes=[loop])["scores"][0]["longest_path"] == 7


@pytest.mark.parametrize(
    ("routes", "bonuses"),
    [([["berlin-wien"], ["berlin-essen"], ["athina-sofia"]], [10, 0, 10]), ([], [0, 0, 0])],
)
def test_every_longest_path_above_zero_earns_the_bonus(routes, bonuses):
    scores = final_result(seats=3, routes=routes)["scores"]
    assert [score["longest_path_points"] for score in scores] == bonuses


def tied_winners(**table):
    result = final_result(**table)
    assert len({score["total"] for score in result["scores"]}) == 1
    return result["winners"]


def test_first_tie_break_is_most_tickets_even_with_more_stations():
    routes = [
        ["athina-smyrna", "angora-smyrna", "palermo-roma", "berlin-wien", "brest-dieppe"],
        ["berlin-danzig", "berlin-essen", "budapest-wien-1"],
    ]
    table = {"routes": routes, "tickets": [["angora-athina"]], "stations": [["riga"]]}
    assert tied_winners(**table) == [0]


def test_second_tie_break_is_fewest_stations_even_without_the_bonus():
    routes = [
        ["berlin-danzig"],
        ["berlin-wien", "athina-sofia", "brest-paris", "amsterdam-bruxelles"],
    ]
    assert tied_winners(routes=routes, stations=[["riga"]]) == [1]


def test_third_tie_break_is_the_longest_path_bonus():
    short = ["berlin-wien", "athina-sofia", "brest-paris", "danzig-riga", "amsterdam-bruxelles"]
    assert tied_winners(routes=[short, ["berlin-danzig"]]) == [1]


def test_a_full_tie_is_shared():
    assert tied_winners(routes=[["berlin-wien"], ["athina-sofia"]]) == [0, 1]


def every_path_length(routes, city):
    yield 0
    for name in routes:
        if city in (cities := ROUTES[name]["cities"]):
            onward = cities[cities[0] == city]
            for length in every_path_length(routes - {name}, onward):
                yield ROUTES[name]["length"] + length


def reached(routes, city):
    cities = {city}
    for _ in routes:
        cities |= {
            c for r in routes if cities & {*ROUTES[r]["cities"]} for c in ROUTES[r]["cities"]
        }
    return cities


def ticket_outcome(routes, tickets):
    done = [
        t for t in tickets if TICKETS[t]["cities"][1] in reached(routes, TICKETS[t]["cities"][0])
    ]
    return sum(TICKETS[t]["points"] * (1 if t in done else -1) for t in tickets), len(done)


def grown_network(random, free, trains):
    """Mostly routes that touch the network, so that it has loops and branches."""
    own, cities = [], set()
    while fitting := [name for name in free if ROUTES[name]["length"] <= trains]:
        odds = [0.02 + len(cities.intersection(ROUTES[name]["cities"])) ** 2 for name in fitting]
        (name,) = random.choices(fitting, odds)
        own.append(name)
        cities.update(ROUTES[name]["cities"])
        trains -= ROUTES[name]["length"]
        free[:] = [other for other in free if other not in (name, ROUTES[name]["twin"])]
    return own


def is_walkable(path, city):
    for name in path:
        if city not in (cities := ROUTES[name]["cities"]):
            return False
        city = cities[cities[0] == city]
    return True


def test_longest_path_equals_brute_force():
    for seed in range(150):
        random = Random(seed)
        own = grown_network(random, list(ROUTES), random.randint(1, 45))
        cities = {city for name in own for city in ROUTES[name]["cities"]}
        score = final_result(routes=[own])["scores"][0]
        longest = max(max(every_path_length(frozenset(own), city)) for city in cities)
        assert score["longest_path"] == longest, own
        path = score["path"]
        assert sum(ROUTES[name]["length"] for name in set(path) & set(own)) == longest
        assert any(is_walkable(path, city) for city in cities)


def test_use_of_stations_equals_brute_force():
    helped = 0
    for seed in range(60):
        random, free = Random(seed), list(ROUTES)
        routes = [grown_network(random, free, trains) for trains in (25, 45, 45, 45, 45)]
        own, lent = routes[0], [name for rival in routes[1:] for name in rival]
        near = sorted({city for name in own for city in ROUTES[name]["cities"]})
        cities = random.sample(near, 1 + seed % 3)
        tickets = [name for name, ticket in TICKETS.items() if {*ticket["cities"]} & {*near}]
        score = final_result(seats=5, routes=routes, stations=[cities], tickets=[tickets])[
            "scores"
        ][0]
        choices = [[None, *(r for r in lent if city in ROUTES[r]["cities"])] for city in cities]
        best = max(ticket_outcome([*own, *filter(None, c)], tickets) for c in product(*choices))
        assert (score["ticket_points"], score["tickets_completed"]) == best, seed
        loans = score["borrowed_routes"]
        assert all(loan["route"] in choices[cities.index(loan["city"])] for loan in loans)
        assert ticket_outcome(own + [loan["route"] for loan in loans], tickets) == best
        helped += bool(loans)
    assert helped >= 20
