"""What is worth seeing once in a step. Games are chosen so that together they show it all."""

from itertools import pairwise

from signalbox_sdk._conformance.boards import board_of

ROUTES = {route["id"]: route for route in board_of("europe")["routes"]}
ENDS = [
    (name, end)
    for name, ends in {
        "trains": (10, 45),
        "starting_cards": (0, 8),
        "tickets_drawn": (1, 2, 3),
        "failed_tunnel": ("lose_cards", "keep_cards"),
        "last_round_trains": (0, 5),
    }.items()
    for end in ends
]


def features(game, before, step, after):
    """`before` and `after` are the acting seat's views."""
    action, seats = step["action"], len(game["seats"])
    europe = game["ruleset"] == "europe"
    if (code := step.get("refused")) == "invalid_request":
        return {("refused", code, action["type"], *action)}
    if code:
        params = tuple((name, _kind(name, fact)) for name, fact in step.get("params", {}).items())
        found = {("refused", code, action["type"], action.get("power")), ("params", code, params)}
        return found | {("when", code, before["state"].get("phase"))}
    effects = tuple(effect["type"] for effect in step["effects"])
    found = {("at", seats, effect) for effect in effects}
    found |= {("order", *pair) for pair in pairwise((action["type"], *effects, None))}
    found |= (_europe if europe else _london)(seats, before["state"], step, after["state"])
    if after["result"]:
        found |= _result(seats, game, after)
    return found


def _kind(name, fact):
    if isinstance(fact, bool) or fact is None or name in ("reason", "purpose"):
        return fact
    return (
        len(fact) > 1
        if name in ("to_act", "missing", "starts", "stations") and not isinstance(fact, int)
        else ""
    )


def _europe(seats, before, step, state):
    action, seat, options = step["action"], step["seat"], state["options"]
    cards = action.get("cards", {})
    paid = ("locomotive" in cards, len(cards))
    found = {
        ("phases", before["phase"], action["type"], state["phase"]),
        ("cards left", action["type"], min(state["deck_size"], 1), min(state["discard_size"], 1)),
        ("empty slots", state["face_up"].count(None)),
        ("tickets left", min(state["ticket_pile_size"], 3), action["type"] == "draw_tickets"),
        ("last round", state["turns_left"]),
        ("passes", state["passes"]),
        ("joined", min(2, sum(ticket["joined"] for ticket in state["tickets"]))),
        (
            "offer",
            len(state["offered_tickets"]),
            any(t["joined"] for t in state["offered_tickets"]),
        ),
        ("written", any(count == 0 for count in cards.values()), action.get("route", "").isupper()),
    }
    if action["type"] == "keep_tickets":
        tickets = action["tickets"]
        found.add(("kept", before["phase"], len(tickets), tickets == sorted(tickets)))
    elif action["type"] == "take_card":
        found |= {("slot", action["slot"]), ("taken", before["face_up"][action["slot"]])}
    elif action["type"] == "build_station":
        found.add(("station", state["seats"][seat]["stations"], paid))
    elif action["type"] == "claim_route":
        route = ROUTES[action["route"].lower().strip()]
        found |= {
            ("length", route["length"]),
            ("paid", route["locomotives"], route["tunnel"], paid),
        }
        if route["twin"]:
            found.add(("track", seats, route["twin"] in state["routes"]))
        if route["tunnel"]:
            tunnel = state["tunnel"]
            found |= {("turned", len(tunnel["turned"])), ("extra", tunnel["extra"], paid[0])}
    elif action["type"] in ("pay_tunnel", "abandon_tunnel"):
        found.add(("settled", options["failed_tunnel"], action["type"], paid))
    return found


def _london(seats, before, step, state):
    action, sheet = step["action"], state["sheets"][step["seat"]]
    was, ask, score = before["sheets"][step["seat"]], before["ask"], sheet["score"]
    line = was["lines"][-1]
    move = (action["type"], action.get("power"), was["second_section"] is not None)
    return {
        ("move", move, ask["symbol"] == "any", ask["switch"]),
        ("last turn", move, before["last_turn"]),
        ("flip", len(ask["cards"]), min(before["turn"], 3)),
        ("round", seats, state["round"]),
        ("power", line["power"], line["power_used"], before["last_turn"], bool(line["sections"])),
        ("second", sheet["second_section"], ask["symbol"] == "any"),
        ("ends", len(sheet["lines"][-1]["ends"])),
        ("written", action.get("to", "").islower()),
        ("visits", score["tourist_visits"]),
        *[("shared", name, min(count, 2)) for name, count in score["interchanges"].items()],
        *[("objective", goal["id"], goal["met"]) for goal in score["objectives"]],
    }


def _result(seats, game, view):
    state, result, options = view["state"], view["result"], game.get("options", {})
    best = max(score["total"] for score in result["scores"])
    level = [score for score in result["scores"] if score["total"] == best]
    found = {("winners", len(result["winners"]) > 1, len(level) > 1)}
    if game["ruleset"] == "london":
        found |= {("option", seats, *pair) for pair in options.items()}
        return found | {("option", *options.values()), ("rating", level[0].get("rating"))}
    breaks = ("tickets_completed", "stations_built", "longest_path_points")
    found.add(("tie-break", *[len({score[part] for score in level}) > 1 for part in breaks]))
    found |= {
        ("ending", state["ending"]),
        ("option", seats),
        ("option", state["options"]["preset"]),
    }
    found |= {("option", name, end) for name, end in ENDS if state["options"][name] == end}
    found.add(("option", state["options"]["preset"], "trains" in options))
    found.add(("bonuses", min(2, sum(s["longest_path_points"] > 0 for s in result["scores"]))))
    for score in result["scores"]:
        found.add(("loans", score["stations_built"], len(score["borrowed_routes"])))
        found.add(("completed", min(score["tickets_completed"], 3)))
    return found
