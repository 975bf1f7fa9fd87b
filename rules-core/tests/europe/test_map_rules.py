"""Each of a map's rules does what it says."""

from itertools import permutations
from xml.etree import ElementTree

import pytest

from europe.helpers import DRAW_TICKETS, claim, keep, legal, play, refusal, station
from europe.maps import defined, islands, reloaded
from signalbox_rules import InvalidInput, get_ruleset

USA = {"station_costs": [], "opening_returns": True, "options": {"preset": "published"}}


def started(rules, seats=2, cards=(), **options):
    setup = {"train_cards": list(cards)}
    game = defined(islands(**rules)).start(seats, "rules", options, setup)
    for seat in range(seats):
        game = game.apply(seat, game.legal_actions(seat)[0])
    return game


def offer(game, seat):
    return [ticket["id"] for ticket in game.view(seat)["offered_tickets"]]


def pile(game):
    return game.snapshot()["state"]["ticket_pile"]


def test_a_map_that_says_nothing_has_europes_rules():
    assert (
        defined(islands() | {"rules": None}).board()["rules"]
        == (get_ruleset("europe").board()["rules"])
    )


def test_a_map_without_stations_has_none_to_build_and_no_points_for_them():
    game = started(USA)
    assert not legal(game, "build_station")
    error = refusal(game, station("tern", "L"))
    assert (error.code, error.detail) == ("no_stations_left", "This map has no stations.")
    assert game.view()["seats"][0]["stations"] == 0
    assert game.standings()["scores"][0]["station_points"] == 0
    assert defined(islands(**USA)).board()["rules"]["unbuilt_station_points"] == 0


def test_stations_cost_what_the_map_says():
    game = started({"station_costs": [4, 1], "unbuilt_station_points": 7}, cards=["red"] * 5)
    assert [action["cards"] for action in legal(game, city="tern")] == [{"red": 4}]
    assert game.standings()["scores"][0]["station_points"] == 14
    game = play(game, station("tern", "rrrr"), *[{"type": "draw_card"}] * 2)
    assert [action["cards"] for action in legal(game, city="holm")] == [{"red": 1}]


def test_a_request_overrides_the_maps_options_and_they_override_the_preset():
    rules = {"options": {"preset": "published", "trains": 16, "tickets_drawn": 4}}
    shown = defined(islands(**rules)).board()["rules"]
    assert started(rules).options == shown["options"] == shown["presets"]["published"]
    assert [shown["options"][name] for name in ("trains", "starting_cards")] == [16, 4]
    assert started(rules, preset="house").options == shown["presets"]["house"]
    assert [shown["presets"]["house"][name] for name in ("trains", "starting_cards")] == [16, 5]
    assert started(rules, trains=30).options["trains"] == 30
    assert len(offer(play(started(rules), DRAW_TICKETS), 0)) == 4


def test_the_opening_offers_and_keeps_what_the_map_says():
    game = defined(islands(opening_tickets=4, opening_keep=3)).start(2, "rules", {}, {})
    assert len(offer(game, 0)) == 4 + 1
    assert {len(action["tickets"]) for action in legal(game)} == {3, 4, 5}
    assert refusal(game, keep(*offer(game, 0)[:2])).params == {"minimum": 3}


def test_opening_tickets_go_under_the_pile_in_seat_order_whoever_is_first_to_choose():
    start = defined(islands(opening_returns=True, opening_keep=1)).start(3, "rules", {}, {})
    returned = [ticket for seat in range(3) for ticket in offer(start, seat)[: -1 - seat]]
    for order in permutations(range(3)):
        game = start
        for seat in order:
            game = game.apply(seat, keep(*offer(start, seat)[-1 - seat :]))
        assert pile(game) == pile(start) + returned


@pytest.mark.parametrize("returns", [True, False])
def test_tickets_drawn_later_go_under_the_pile_or_leave_the_game(returns):
    drawn = play(started({"draw_returns": returns}, tickets_drawn=3), DRAW_TICKETS)
    first, *others = offer(drawn, 0)
    assert pile(play(drawn, keep(first))) == pile(drawn) + others * returns


@pytest.mark.parametrize(("needed", "closed"), [(3, ["kingsquay-millbay-2"]), (2, [])])
def test_double_routes_open_at_the_maps_number_of_seats(needed, closed):
    game = started({"double_route_seats": needed}, cards=["orange"] * 4)
    assert play(game, claim("kingsquay-millbay-1", "oooo")).view(1)["closed_routes"] == closed


def test_a_length_that_the_map_gives_no_points_for_has_europes():
    board = defined(islands(route_points={"2": 3, 5: 0})).board()
    assert board["route_points"] == {"2": 3, "3": 4, "4": 7, "5": 0}


def test_a_tunnel_turns_as_many_cards_as_the_map_says():
    game = play(started({"tunnel_cards": 5}, cards=["black"] * 3), claim("ashfell-tern", "kkk"))
    assert len(game.view()["tunnel"]["turned"]) == 5


@pytest.mark.parametrize(
    ("held", "bonuses"),
    [
        ({"holm-kingsquay": 0, "kingsquay-tern": 0}, [15, 0]),
        (
            {"holm-kingsquay": 0, "kingsquay-tern": 0}
            | {"gullhaven-millbay": 1, "gullhaven-northlight": 1},
            [15, 15],
        ),
        ({}, [0, 0]),
    ],
)
def test_every_seat_with_the_most_tickets_above_none_earns_the_bonus(held, bonuses):
    rules = defined(islands(most_tickets_points=15, longest_path_points=0))
    game = rules.start(2, "rules", {}, {})
    players = game.snapshot()["state"]["players"]
    for player, ticket in zip(players, ["holm-tern", "millbay-northlight"], strict=True):
        player |= {"tickets": [ticket], "offered": []}
    table = {"players": players, "routes": held, "ticket_pile": [], "phase": "turn", "turn": 1}
    scores = reloaded(rules, game, **table).standings()["scores"]
    assert [score["most_tickets_points"] for score in scores] == bonuses
    assert [score["longest_path_points"] for score in scores] == [0, 0]


def in_two_colors(**deck):
    board = islands(deck=deck, options={"starting_cards": 2})
    for index, route in enumerate(board["routes"]):
        route["color"] = ("red", "purple", "grey")[index % 3]
    return board


def test_the_deck_is_the_maps_and_only_its_colours_are_shown():
    rules = defined(in_two_colors(red=9, Purple=8, locomotive=4))
    assert rules.board()["rules"]["deck"] == {"pink": 8, "red": 9, "locomotive": 4}
    assert [color["id"] for color in rules.board()["colors"]] == ["pink", "red", "locomotive"]
    view = rules.start(2, "rules", {}, {}).view()
    assert view["deck_size"] + view["discard_size"] == 21 - 2 * 2 - 5
    with pytest.raises(InvalidInput, match="/options/starting_cards: The deck has 21 cards"):
        rules.start(3, "rules", {"starting_cards": 6}, {})


@pytest.mark.parametrize(
    ("board", "fault"),
    [
        (islands(opening_keep=5), "rules/opening_keep: A seat cannot keep 5 of the 4"),
        (islands(opening_tickets=5), "tickets: 3 seats need 15 regular tickets"),
        (islands(station_costs=[1, 0]), "rules/station_costs/1: Must be a whole number from 1"),
        (islands(opening_returns="yes"), 'rules/opening_returns: Must be true or false, not "yes"'),
        (islands(route_points={"ten": 1}), "rules/route_points/ten: A length is from 1 to 9"),
        (islands(options={"trains": 46}), "rules/options/trains: Must be a whole number"),
        (islands(stations=0), 'rules/stations: Unknown field "stations". Allowed: station_costs'),
        (islands(deck={"locomotive": 8}), "rules/deck: Must list the whole deck"),
        (in_two_colors(red=20, locomotive=4), "routes/1/color: .* no card of this colour"),
        (in_two_colors(red=20, pink=9), "routes/2: .* too few cards to pay for it"),
        (in_two_colors(pink=9, purple=9), 'rules/deck/purple: "pink" is given twice'),
    ],
)
def test_rules_that_cannot_be_played_are_refused(board, fault):
    with pytest.raises(InvalidInput, match=f"^/board/{fault}"):
        defined(board)


def with_ticket(**change):
    board = islands()
    board["tickets"][0] |= change
    return board


@pytest.mark.parametrize(
    ("board", "pointer", "mechanic"),
    [
        (islands() | {"countries": []}, "/countries", "tickets to a country"),
        (with_ticket(country="france"), "/tickets/0/country", "tickets to a country"),
        (with_ticket(cities=["tern", ["holm", "skerry"]]), "/tickets/0/cities", "to a country"),
        (with_ticket(points={"france": 5, "italy": 8}), "/tickets/0/points", "to a country"),
        (islands(mandala_points=[5, 10]), "/rules/mandala_points", "mandalas"),
        (islands(bonuses=["Mandala"]), "/rules/bonuses", "mandalas"),
        (islands(locomotives="tunnels_only"), "/rules/locomotives", "only for tunnels"),
        (islands(locomotives_only_for_tunnels=True), "/rules/locomotives_only_for_tunnels", "only"),
        (islands(merchandise_cards=16), "/rules/merchandise_cards", "goods"),
    ],
)
def test_a_mechanic_that_is_more_than_a_number_is_refused_by_name(board, pointer, mechanic):
    with pytest.raises(InvalidInput, match=f"^/board{pointer}: .*cannot play [^.]*{mechanic}"):
        defined(board)


def test_the_picture_explains_only_what_the_map_has():
    def words(board):
        return " ".join(ElementTree.fromstring(defined(board).picture(None, [], 0)).itertext())

    board = islands()
    assert all(word in words(board) for word in ("Tunnel", "Ferry", "Any one colour"))
    for route in board["routes"]:
        route |= {"tunnel": False, "locomotives": 0, "color": "red"}
    assert not any(word in words(board) for word in ("Tunnel", "Ferry", "colour", "GeoNames"))
