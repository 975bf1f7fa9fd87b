"""The profile `progress`: how a seat stands, and what its actions would change."""

from collections import Counter
from itertools import combinations
from random import Random

from signalbox_rules import IllegalAction, to_json
from signalbox_sdk._conformance.fields import fields_of

from .making import cover, cut, history, numbered, reached, whole
from .misses import TICKETS, misses

RULE = "progress agrees with the scoring, and a preview with what the action would change"
LONGEST_LEAD_IN = 300
LOOKS = 6  # At so many positions of each sort.
TRIED = 24  # Legal actions at each.
# A port may choose among equal ways, so the kit checks these for truth.
FREE = ("routes", "to_claim", "borrowed", "tickets_lost", "station_cities")


def progress_cases(games):
    dice, looked, pool = Random("progress"), Counter(), []
    for game in sorted(map(whole, games), key=lambda game: len(game["actions"])):
        for count, position in enumerate(history(cut(game, LONGEST_LEAD_IN))):
            seat = dice.choice([*position.to_act * 3, dice.randrange(position.seats)])
            if not _one_answer(position, seat):
                continue
            progress = position.progress(seat)
            facts = _of_progress(progress, position, seat)
            sorts = {*facts, _moment(position, seat)}
            if dice.random() < 0.03 or any(looked[sort] < LOOKS for sort in sorts):
                looked.update(sorts)
                shown = {}
                for action in _actions(position, seat, dice):
                    preview = _preview(position, seat, action)
                    due = seat in position.to_act
                    shown |= dict.fromkeys(_of_preview(action, preview, due), (action, preview))
                pool.append(
                    (facts | shown.keys(), count + 40, (cut(game, count), seat, progress, shown))
                )
    return numbered(_case(*item, new) for item, new in cover(pool))


def _one_answer(position, seat):
    """If two sets of tickets are worth the same, a station may serve either."""
    state = position.view(seat)
    points = [
        TICKETS[t["id"]]["points"] for x in ("tickets", "offered_tickets") for t in state.get(x, ())
    ]
    if position.ruleset == "london" or not state["routes"]:
        return True
    sums = ((size, sum(each)) for size in range(1, 4) for each in combinations(points, size))
    return len(points) < 8 and max(Counter(sums).values(), default=1) == 1


def _moment(position, seat):
    state, due = position.view(seat), seat in position.to_act
    if position.ruleset == "europe":
        return due, state["phase"], state["turns_left"] is None, state["options"]["failed_tunnel"]
    sheet = state["sheets"][seat]
    line, near = (
        sheet["lines"][-1],
        [g["id"] for g in sheet["score"]["objectives"] if g["target"] - g["progress"] == 1],
    )
    return (
        due,
        line["power"],
        line["power_used"],
        state["last_turn"],
        sheet["second_section"] is None,
        *near,
    )


def _actions(position, seat, dice):
    legal = to_json(
        position.legal_actions(seat if seat in position.to_act else (*position.to_act, 0)[0])
    )
    one_of_each = {(action["type"], action.get("power")): action for action in legal}
    wrong = [miss.move["action"] for miss in misses(position, seat, dice)[:-1]]
    return [*one_of_each.values(), *dice.sample(legal, min(TRIED, len(legal))), *wrong[:TRIED]]


def _preview(position, seat, action):
    try:
        return position.preview(seat, action)
    except IllegalAction as refusal:
        params = {name: fact for name, fact in refusal.params.items() if name != "suggestions"}
        return {"refused": {"code": refusal.code, "params": params}}


def _rough(value):
    """What is worth telling apart in a value."""
    if isinstance(value, list | dict):
        return min(len(value), 2)
    if isinstance(value, float):
        return "some" if 0 < value < 1 else value
    if isinstance(value, bool) or value is None:
        return value
    return (value > 0) - (value < 0) if isinstance(value, int) else value


def _of_progress(progress, position, seat):
    found = {("seat", seat in position.to_act, bool(position.to_act))}
    found |= {("score", name, _rough(value)) for name, value in progress["score"].items()}
    if position.ruleset == "london":
        solo = progress["solo"] or {}
        found |= {("solo", name, solo.get(name)) for name in ("handicap", "rating")}
        found |= {("shared", each["lines"]) for each in progress["interchanges"]}
        found |= {
            ("line", name, _rough(v))
            for line in progress["lines"]
            for name, v in line.items()
            if isinstance(v, list)
        }
        return found | {
            ("circle", progress["circle"] is None, progress["lines"][-1]["circled"] is None)
        }
    found.add(("station", progress["station_cost"] and progress["station_cost"]["cards"]))
    trains = position.view()["seats"][seat]["trains"]
    for ticket in progress["tickets"]:
        flags = [ticket[name] for name in ("completed", "enough_trains", "station_opens_way")]
        found.add(("ticket", ticket["offered"], *flags, _rough(ticket["trains_needed"])))
        found.add(("way", ticket["completed"], *(_rough(ticket[name]) for name in FREE[2:])))
        found.add(("trains", max(-2, min(2, trains - (ticket["trains_needed"] or 99)))))
    return found


def _of_preview(action, preview, due):
    kind = action["type"], action.get("power")
    if refused := preview.get("refused"):
        params = refused["params"]
        return [
            (refused["code"], due, bool(params.get("between")), params.get("short_locomotives"))
        ]
    facts = preview | {
        f"tunnel.{name}": value for name, value in (preview.get("tunnel") or {}).items()
    }
    return [(kind, due), *((kind, name, _rough(value)) for name, value in facts.items())]


def _case(game, seat, progress, shown, new):
    if game["ruleset"] == "europe":
        tickets = [
            {k: v for k, v in ticket.items() if k not in FREE} for ticket in progress["tickets"]
        ]
        score = fields_of("europe").trim("scores", progress["score"])
        progress = progress | {"tickets": tickets, "score": score}
    asked = {id(pair[1]): pair for feature, pair in shown.items() if feature in new}.values()
    previews = [{"action": action, "preview": preview} for action, preview in asked]
    refused = [(action, each["refused"]) for action, each in asked if "refused" in each]
    steps = [
        {"seat": seat, "action": action, "refused": each["code"], "params": each["params"]}
        for action, each in (refused if seat in reached(game).to_act else ())
    ]
    return {
        "name": "position",
        "description": f"Recorded from the engine: {RULE}.",
        "game": game,
        "steps": steps,
        "views": [
            {"seat": seat, "progress": progress, **({"previews": previews} if previews else {})}
        ],
    }
