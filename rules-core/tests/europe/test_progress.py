"""Progress and previews, against what playing on and the final scoring really do."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from europe.helpers import (
    ABANDON,
    DRAW,
    DRAW_TICKETS,
    ROUTES,
    TICKETS,
    claim,
    effects,
    play,
    position,
    random_play,
    station,
    with_other_secrets,
)
from europe.maps import defined, invented
from signalbox_rules import IllegalAction, load_game, new_game
from signalbox_rules.europe import _progress

PARTS = ("route_points", "ticket_points", "station_points")
PUBLISHED = {"preset": "published"}
each_game = pytest.mark.parametrize(
    ("seats", "options"), [(2, {}), (3, PUBLISHED), (5, PUBLISHED), (4, {"tickets_drawn": 2})]
)


def positions(seats, options, every):
    """From a random game, which builds all its stations and holds many tickets."""
    game = new_game("europe", seats, f"progress-{seats}", options)
    played = list(random_play(game, Random(seats)))
    last_round = next((n for n, each in enumerate(played) if each.view()["turns_left"]), 2)
    return played[:-1:every] + played[last_round - 2 : last_round] + played[-1:]


def some_actions(game, seat):
    random, by_type = Random(game.turn_id), {}
    for action in game.legal_actions(seat):
        by_type.setdefault(action.type, []).append(action)
    return [a for listed in by_type.values() for a in random.sample(listed, min(3, len(listed)))]


def completed(score):
    return {ticket["id"] for ticket in score["tickets"] if ticket["completed"]}


def ticket(game, name, seat=0):
    return next(each for each in game.progress(seat)["tickets"] if each["id"] == name)


@each_game
def test_a_preview_is_the_change_that_apply_makes(seats, options):
    seen = Counter()
    for game in positions(seats, options, every=2):
        for seat in game.to_act:
            was = game.standings()["scores"][seat]
            for action in some_actions(game, seat):
                preview, after = game.preview(seat, action), game.apply(seat, action)
                drawn = sum(effect["count"] for effect in effects(after, "tickets_drawn"))
                assert preview["tickets_drawn"] == drawn
                assert bool(preview["tunnel"]) == bool(effects(after, "tunnel_cards_turned"))
                if after.view()["phase"] == "tunnel":
                    *payments, _ = after.legal_actions(seat)
                    extra = after.view()["tunnel"]["extra"]
                    assert bool(payments) == (extra <= preview["tunnel"]["spare"])
                    assert preview["tunnel"]["extra_chances"][extra] > 0
                    if not payments:
                        continue
                    after = after.apply(seat, payments[0])
                if drawn == 1:  # The ticket is a secret until it is drawn.
                    assert preview["points"] == 0
                    continue
                now = after.standings()["scores"][seat]
                bonus = now["longest_path_points"] - was["longest_path_points"]
                assert preview["points"] == now["total"] - was["total"] - bonus
                assert [preview[part] for part in PARTS] == [now[p] - was[p] for p in PARTS]
                assert preview["longest_path_points"] == bonus
                assert preview["longest_path"] == now["longest_path"]
                assert set(preview["tickets_completed"]) == completed(now) - completed(was)
                assert set(preview["tickets_lost"]) == completed(was) - completed(now)
                assert preview["trains_left"] == after.view()["seats"][seat]["trains"]
                assert preview["starts_last_round"] == bool(effects(after, "last_round_started"))
                seen.update(name for name, value in preview.items() if value)
    assert seen.keys() >= {"points", "tunnel", "starts_last_round", "longest_path_points"}


def score_after(game, seat, ticket):
    """The seat's final score once it has kept the ticket and claimed its way, however long."""
    snapshot = game.snapshot()
    state, player = snapshot["state"], snapshot["state"]["players"][seat]
    if ticket["offered"]:
        player["tickets"].append(ticket["id"])
    for each in state["players"]:
        each["offered"] = []
    state["routes"] |= dict.fromkeys(ticket["to_claim"], seat)
    state |= {"phase": "finished", "turn": 1000, "turns_left": 0}
    snapshot.pop("extras", None)
    return load_game(snapshot).result["scores"][seat]


def fewest_trains(view, cities, loans):
    """By relaxing every route until nothing changes, with these rivals' routes for nothing."""
    costs = {
        r: ROUTES[r]["length"] for r in ROUTES.keys() - {*view["routes"], *view["closed_routes"]}
    }
    costs |= {r: 0 for r, seat in view["routes"].items() if seat == view["seat"] or r in loans}
    best, changed = {cities[0]: 0}, True
    while changed:
        changed = False
        for route, cost in costs.items():
            for a, b in (ROUTES[route]["cities"], ROUTES[route]["cities"][::-1]):
                if a in best and best[a] + cost < best.get(b, 999):
                    best[b], changed = best[a] + cost, True
    return best.get(cities[1])


@each_game
def test_progress_agrees_with_the_scoring_and_its_ways_complete_their_tickets(seats, options):
    seen = Counter()
    for game in positions(seats, options, every=11):
        if game.view()["phase"] == "tunnel":
            continue
        seat = game.turn_id % seats
        progress, view = game.progress(seat), game.view(seat)
        assert progress["score"] == game.standings()["scores"][seat]
        listed = [each["id"] for each in view["tickets"] + view["offered_tickets"]]
        assert [each["id"] for each in progress["tickets"]] == listed
        for each in progress["tickets"]:
            name, needed = each["id"], each["trains_needed"]
            assert each["completed"] == (needed == 0)
            if not each["offered"]:
                assert each["completed"] == (name in completed(progress["score"]))
            city, goal = TICKETS[name]["cities"]
            for route in each["routes"]:
                (city,) = set(ROUTES[route]["cities"]) - {city}
            assert (city == goal) == (needed is not None)
            assert (needed or 0) == sum(ROUTES[route]["length"] for route in each["to_claim"])
            loans = {loan["route"] for loan in each["borrowed"]}
            for route in set(each["routes"]) - loans:
                assert view["routes"].get(route) == (None if route in each["to_claim"] else seat)
            trains = view["seats"][seat]["trains"]
            assert each["enough_trains"] == (needed is not None and needed <= trains)
            if each["enough_trains"]:
                score = score_after(game, seat, each)
                assert name in completed(score)
                assert set(each["tickets_lost"]) == completed(progress["score"]) - completed(score)
            seen.update(field for field, value in each.items() if value)
    assert seen.keys() >= {"borrowed", "to_claim", "enough_trains"}


@each_game
def test_a_lone_tickets_way_is_the_cheapest_for_any_use_of_the_stations(seats, options):
    game = positions(seats, options, every=1)[-64]
    snapshot = game.snapshot()
    for seat in range(seats):
        view = game.view(seat)
        lendable = [
            [None, *(r for r in view["routes"] if city in ROUTES[r]["cities"])]
            for city, owner in view["stations"].items()
            if owner == seat
        ]
        for held in view["tickets"][:3]:
            snapshot["state"]["players"][seat]["tickets"] = [held["id"]]
            cities = TICKETS[held["id"]]["cities"]
            ways = {fewest_trains(view, cities, loans) for loans in product(*lendable)} - {None}
            needed = ticket(load_game(snapshot), held["id"], seat)["trains_needed"]
            assert needed == min(ways, default=None)


@each_game
def test_neither_differs_between_twins(seats, options):
    def known(game, seat, actions):
        _progress._score.cache_clear()  # or the twin would get the first game's answer
        _progress._tickets.cache_clear()
        told = [game.progress(seat)]
        for action in actions:
            try:
                told.append(game.preview(seat, action))
            except IllegalAction as refusal:
                told.append(vars(refusal))
        return told

    random = Random(1)
    for game in positions(seats, options, every=13)[:-1]:
        for seat in {game.to_act[0], random.randrange(seats)}:
            tunnels = [claim("munchen-venezia", "bb"), claim("venezia-zurich", "gL")]
            actions = [*some_actions(game, game.to_act[0]), DRAW, DRAW_TICKETS, *tunnels]
            twin = with_other_secrets(game, seat, random)
            assert known(twin, seat, actions) == known(game, seat, actions)


def sofia(*own, stations=(["sofia"],)):
    return position(
        "oLLr",
        routes=[["budapest-sarajevo", *own], ["sarajevo-sofia", "athina-sofia"]],
        stations=stations,
        tickets=[["budapest-sofia", "smyrna-sofia"]],
    )


def test_one_station_does_not_serve_two_tickets_with_two_routes():
    tickets = sofia("athina-smyrna").progress(0)["tickets"]
    assert sorted(each["completed"] for each in tickets) == [False, True]
    assert max(each["trains_needed"] for each in tickets) > 0


def test_a_way_counts_on_a_station_and_names_the_ticket_that_would_lose_it():
    way = ticket(sofia(), "smyrna-sofia")
    assert (way["trains_needed"], way["to_claim"]) == (2, ["athina-smyrna"])
    assert way["borrowed"] == [{"city": "sofia", "route": "athina-sofia"}]
    assert way["tickets_lost"] == ["budapest-sofia"]
    preview = sofia().preview(0, claim("athina-smyrna", "oL"))
    assert (preview["tickets_completed"], preview["tickets_lost"]) == (
        ["smyrna-sofia"],
        ["budapest-sofia"],
    )


def test_a_station_is_worth_its_tickets_less_its_own_points():
    preview = sofia(stations=()).preview(0, station("sofia", "r"))
    assert [preview[part] for part in ("points", *PARTS)] == [6, 0, 10, -4]


@pytest.mark.parametrize("built", [[], ["wien", "roma", "riga"]])
def test_a_closed_way_says_whether_a_station_would_open_it(built):
    game = position(
        routes=[[], ["edinburgh-london-1"]], stations=[built], tickets=[["edinburgh-paris"]]
    )
    way = ticket(game, "edinburgh-paris")
    assert (way["trains_needed"], way["routes"], way["enough_trains"]) == (None, [], False)
    assert way["station_opens_way"] == (not built)
    assert way["station_cities"] == ([] if built else ["edinburgh"])
    assert (game.progress(0)["station_cost"] is None) == bool(built)


def test_a_way_that_is_too_long_is_still_shown():
    way = ticket(position(tickets=[["athina-edinburgh"]], trains=10), "athina-edinburgh")
    assert (way["trains_needed"], way["enough_trains"]) == (20, False)
    assert not way["station_opens_way"]


def test_a_tunnels_odds_are_those_of_the_unseen_cards():
    game = position("ggLL", deck="Lww")
    risk = game.preview(0, claim("venezia-zurich", "LL"))["tunnel"]
    # 12 of the 101 unseen cards are locomotives, and only those count.
    assert (risk["matching"], risk["spare"]) == (["locomotive"], 0)
    assert risk["chance"] == round(89 / 101 * 88 / 100 * 87 / 99, 3)
    assert sum(risk["extra_chances"]) == pytest.approx(1, abs=0.002)
    risk = game.preview(0, claim("venezia-zurich", "gg"))["tunnel"]
    assert (risk["matching"], risk["spare"]) == (["green", "locomotive"], 2)
    assert risk["chance"] == round(1 - 22 / 101 * 21 / 100 * 20 / 99, 3)
    assert risk["cards_lost"] == {"green": 2}
    assert play(game, claim("venezia-zurich", "LL")).preview(0, ABANDON)["cards_lost"] == {
        "locomotive": 2
    }


def test_a_seat_that_waits_is_judged_as_at_the_start_of_its_turn():
    game, action = position("", "k"), claim("amsterdam-bruxelles", "k")
    assert play(game, DRAW).preview(1, action) == play(game, DRAW, DRAW).preview(1, action)
    with pytest.raises(IllegalAction) as raised:
        play(game, DRAW).preview(1, claim("amsterdam-essen", ""))
    assert (raised.value.code, raised.value.params["short"]) == ("wrong_payment", 3)


def without_bonuses(score):
    return score["total"] - score["longest_path_points"] - score.get("most_tickets_points", 0)


@pytest.mark.parametrize("seed", range(10))
def test_both_follow_any_maps_rules_and_keep_the_most_tickets_a_secret(seed):
    random, seats = Random(f"progress-{seed}"), 2 + seed % 4
    rules = defined(invented(random), seats)
    *played, last = random_play(rules.start(seats, str(seed), {}, {}), random)
    for game in played[:: len(played) // 12 or 1]:
        seat = game.to_act[0]
        was, progress = game.standings()["scores"][seat], game.progress(seat)
        secret = was.get("most_tickets_points", 0)
        assert progress["score"]["total"] == was["total"] - secret
        assert not progress["score"].get("most_tickets_points")
        assert (progress["station_cost"] is None) == (not game.view()["seats"][seat]["stations"])
        for action in some_actions(game, seat):
            preview, after = game.preview(seat, action), game.apply(seat, action)
            if after.view()["phase"] != "tunnel" and preview["tickets_drawn"] != 1:
                now = after.standings()["scores"][seat]
                assert preview["points"] == without_bonuses(now) - without_bonuses(was)
                bonus = now["longest_path_points"] - was["longest_path_points"]
                assert preview["longest_path_points"] == bonus
    assert [last.progress(seat)["score"] for seat in range(seats)] == last.result["scores"]
