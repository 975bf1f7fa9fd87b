"""The moments that are hard to reach by hand, and the shortest surveyed game that reaches each.

A test takes the state and the view of the first seat to act, and the step that led there.
"""


def caused(effect):
    return lambda state, view, step: any(each["type"] == effect for each in step["effects"])


def offers(**fields):
    return lambda state, view, step: any(fields.items() <= a.items() for a in view["legal_actions"])


def in_phase(phase):
    return lambda state, view, step: state["phase"] == phase


def only(kind):
    return lambda state, view, step: [a["type"] for a in view["legal_actions"]] == [kind]


def ended(holds):
    return lambda state, view, step: view["result"] is not None and holds(state, view["result"])


def when(holds):
    return lambda state, view, step: view["result"] is None and holds(state)


TIE = "The game is over, and the win is shared.", ended(lambda _, r: len(r["winners"]) > 1)
FINISHED = (
    "The game is over, and one of three or more seats has won.",
    ended(lambda _, result: len(result["winners"]) == 1 and len(result["scores"]) > 2),
)

MOMENTS = {
    "europe": {
        "opening": ("One seat has chosen its first tickets.", in_phase("opening")),
        "second-pick": ("A seat has one card, and must take another.", in_phase("second_pick")),
        "blind-draw": (
            "A seat has just drawn a card blind.",
            lambda state, view, step: step["action"]["type"] == "draw_card",
        ),
        "pending-tunnel": ("A tunnel costs more, and the seat can pay.", offers(type="pay_tunnel")),
        "unpayable-tunnel": ("A tunnel costs more than the seat holds.", only("abandon_tunnel")),
        "abandoned-tunnel": ("A tunnel has just been given up.", caused("tunnel_abandoned")),
        "ticket-choice": ("A seat has drawn tickets, and must keep some.", in_phase("tickets")),
        "station-built": ("A station has just been built.", caused("station_built")),
        "three-locomotives": ("The face-up cards were just replaced.", caused("face_up_replaced")),
        "reshuffle": ("The discards have just become the deck.", caused("deck_shuffled")),
        "closed-double-route": ("A track is closed.", when(lambda state: state["closed_routes"])),
        "empty-deck": (
            "The deck and the discards are both empty.",
            when(lambda state: state["deck_size"] + state["discard_size"] == 0),
        ),
        "empty-slots": (
            "Two face-up slots have no card.",
            when(lambda state: state["face_up"].count(None) > 1),
        ),
        "no-tickets-left": (
            "The ticket pile is empty.",
            when(lambda state: state["ticket_pile_size"] == 0 and state["phase"] == "turn"),
        ),
        "must-pass": ("The seat to act can only pass.", only("pass")),
        "last-round": ("The last round has just begun.", caused("last_round_started")),
        "last-turn": ("One turn is left.", when(lambda state: state["turns_left"] == 1)),
        "crowded-board": (
            "Five seats hold thirty routes.",
            when(lambda state: len(state["seats"]) == 5 and len(state["routes"]) >= 30),
        ),
        "borrowed-route": (
            "The game is over, and a station has completed a ticket.",
            ended(lambda _, result: any(score["borrowed_routes"] for score in result["scores"])),
        ),
        "tie": TIE,
        "finished": FINISHED,
    },
    "london": {
        "waiting-for-one": (
            "All seats but one have answered the card.",
            lambda state, view, step: len(state["sheets"]) > 2 and len(view["to_act"]) == 1,
        ),
        "switch-card": ("The switch card allows a branch.", when(lambda s: s["ask"]["switch"])),
        "joker-card": ("Any symbol will do.", when(lambda state: state["ask"]["symbol"] == "any")),
        "must-pass": ("The first seat to act has no section to draw.", only("pass")),
        "last-turn-of-round": ("This turn ends the round.", when(lambda state: state["last_turn"])),
        "round-scored": ("A round has just been scored.", caused("round_scored")),
        "power-joker": ("The first seat to act can use the joker.", offers(power="joker")),
        "power-switch": ("The first seat to act can use the switch.", offers(power="switch")),
        "power-circle": ("The first seat to act can circle a station.", offers(type="circle")),
        "power-double-section": (
            "The first seat to act can draw a double section.",
            offers(power="double_section"),
        ),
        "second-section": (
            "A seat has drawn the first section of a double.",
            when(lambda state: any(sheet["second_section"] for sheet in state["sheets"])),
        ),
        "objective-met": (
            "A seat has met an objective.",
            when(lambda state: any(s["score"]["objective_points"] for s in state["sheets"])),
        ),
        "last-round": ("The fourth round has just begun.", when(lambda state: state["round"] == 4)),
        "last-turn": (
            "This turn ends the game.",
            when(lambda state: state["round"] == 4 and state["last_turn"]),
        ),
        "solo-rating": ("A solo game is over.", ended(lambda _, r: len(r["scores"]) == 1)),
        "tie": TIE,
        "finished": FINISHED,
    },
}


def positions(games):
    for name, (description, _) in MOMENTS[games[0].game["ruleset"]].items():
        reaching = [played for played in games if name in played.moments]
        assert reaching, f"No surveyed game reaches {name}."
        played = min(reaching, key=lambda each: each.moments[name])
        game = played.game | {"actions": played.accepted[: played.moments[name]]}
        yield {"name": name, "description": description, "game": game}
