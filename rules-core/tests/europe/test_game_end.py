from europe.helpers import (
    CITIES,
    DRAW,
    DRAW_TICKETS,
    PASS,
    claim,
    effects,
    legal,
    play,
    position,
    refusal,
    station,
    take,
)


def stuck(*hands, **table):
    """No card, ticket or station is left, and the seat that holds the cards has no trains."""
    bare = {
        "face_up": "-----",
        "rest": "hand",
        "pile": [],
        "trains": 10,
        "routes": [[], ["petrograd-stockholm", "berlin-essen"]],
        "stations": [[], CITIES[:3]],
    }
    return position(*hands, **bare | table)


def test_passing_is_allowed_only_when_nothing_else_is():
    assert legal(stuck()) == [PASS]
    for game in (stuck("r"), stuck(face_up="----L"), stuck(pile=["paris-wien"]), stuck(deck="r")):
        assert PASS not in legal(game)
        assert refusal(game, PASS).code == "pass_not_allowed"


def test_the_game_ends_when_all_seats_pass_in_a_row():
    game = play(stuck(), PASS)
    assert (game.to_act, game.view()["passes"]) == ((1,), 1)
    game = play(game, PASS)
    assert (game.to_act, game.view()["ending"]) == ((), "all_passed")


def test_another_action_breaks_a_run_of_passes():
    game = play(stuck(stations=[]), PASS, station("wien", "r"))
    assert game.view()["passes"] == 0
    assert legal(game) == [take(0)]


def test_the_game_ends_after_its_thousandth_turn():
    game = play(position(turn=999), DRAW, DRAW, DRAW)
    assert (game.to_act, game.turn_id, game.view()["ending"]) == ((1,), 1000, None)
    game = play(game, DRAW)
    assert (game.to_act, game.view()["ending"]) == ((), "turn_limit")


def test_the_last_round_starts_once():
    routes = [["palermo-smyrna"], ["budapest-kyiv"]]
    game = position("k", "p", seats=3, routes=routes, trains=10)
    game = play(game, claim("amsterdam-bruxelles", "k"))
    assert effects(game, "last_round_started") == [{"type": "last_round_started", "turns_left": 3}]
    game = play(game, claim("dieppe-paris", "p"))
    assert not effects(game, "last_round_started")
    assert game.view()["turns_left"] == 2


def test_a_finished_game_shows_its_totals_and_refuses_all():
    game = play(position(routes=[[], ["berlin-wien"]], turns_left=1, pile=[]), DRAW, DRAW)
    view = game.view()
    assert game.last_event["effects"][-1] == {"type": "game_over", "winners": [1]}
    assert (view["phase"], view["ending"], view["turn_seat"]) == ("finished", "last_round", None)
    assert game.scores == tuple(seat["score"] for seat in view["seats"]) == (12, 26)
    assert refusal(game, DRAW_TICKETS, seat=0).code == "game_over"
