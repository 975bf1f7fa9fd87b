from europe.helpers import DRAW_TICKETS, claim, keep, legal, play, position, refusal

PILE = ["paris-wien", "berlin-roma", "essen-kyiv", "london-wien"]


def drawn(pile=PILE):
    return play(position(pile=pile, tickets_drawn=3), DRAW_TICKETS)


def test_any_of_the_drawn_tickets_but_none_can_be_kept():
    game = drawn()
    assert [ticket["id"] for ticket in game.view(0)["offered_tickets"]] == PILE[:3]
    sets = [action["tickets"] for action in legal(game)]
    assert len(sets) == 7
    assert all(tickets == sorted(tickets) for tickets in sets)
    assert refusal(game, keep()).code == "too_few_tickets"


def test_only_offered_tickets_can_be_kept():
    for ticket in ("london-wien", "no-such-ticket"):
        assert refusal(drawn(), keep("paris-wien", ticket)).code == "ticket_not_offered"


def test_the_others_go_under_the_pile_in_the_order_drawn():
    game = play(drawn(), keep("essen-kyiv"), DRAW_TICKETS)
    offered = [ticket["id"] for ticket in game.view(1)["offered_tickets"]]
    assert offered == ["london-wien", "paris-wien", "berlin-roma"]


def test_what_is_left_is_drawn():
    assert len(drawn(PILE[:2]).view(0)["offered_tickets"]) == 2


def test_an_empty_pile_cannot_be_drawn_from():
    game = position(pile=[])
    assert not legal(game, "draw_tickets")
    assert refusal(game, DRAW_TICKETS).code == "no_tickets_left"


def test_a_ticket_is_joined_by_the_seats_own_routes_alone():
    table = {"tickets": [["angora-athina"]], "stations": [["smyrna"]]}
    borrowing = position(routes=[["angora-smyrna"], ["athina-smyrna"]], **table)
    assert borrowing.view(0)["tickets"] == [{"id": "angora-athina", "joined": False}]
    owning = play(position("rL", routes=[["angora-smyrna"]], **table), claim("athina-smyrna", "rL"))
    assert owning.view(0)["tickets"] == [{"id": "angora-athina", "joined": True}]
