"""Makes a difference as short as it can be."""

from collections.abc import Iterator
from contextlib import suppress

from ..expectations import Failure
from ..referee import Broken, Json, Referee
from ..server import NoAnswer
from .recording import everyone
from .search import Difference, Pair

Attempt = tuple[Json, list[Json]]  # A game without actions, and the moves to try in it.

_LONGEST_TURN_RUN = 10  # Actions in one round of a full table.
_FEWEST_SEATS = {"london": 1, "europe": 2}


def shrink(first: Referee, second: Referee, found: Difference) -> Iterator[Difference | None]:
    """Yields after each attempt: a shorter difference, or None. The caller may stop at any time.

    At the end no single action, run of actions, seat or option can go.
    """
    improved = True
    while improved:
        improved = False
        for attempt in _simpler_games(found):
            shorter = _try(first, second, attempt, found)
            yield shorter
            if shorter:
                found, improved = shorter, True
                break
        else:
            for size in _run_lengths(len(found.moves)):
                start = len(found.moves) - size
                while start >= 0:
                    moves = found.moves[:start] + found.moves[start + size :]
                    shorter = _try(first, second, (_bare(found), moves), found)
                    yield shorter
                    found, improved = shorter or found, improved or shorter is not None
                    start -= size if shorter or size > _LONGEST_TURN_RUN else 1
                    start = min(start, len(found.moves) - size)


def _run_lengths(count: int) -> list[int]:
    halves = [count >> shift for shift in range(1, count.bit_length())]
    return sorted({*halves, *range(1, min(count, _LONGEST_TURN_RUN) + 1)}, reverse=True)


def _bare(found: Difference) -> Json:
    return {key: value for key, value in found.game.items() if key != "actions"}


def _size(found: Difference) -> tuple[int, int, int]:
    settings = sum(len(found.game.get(part, ())) for part in ("options", "setup"))
    return len(found.moves), len(found.game["seats"]), settings


def _simpler_games(found: Difference) -> Iterator[Attempt]:
    game, moves = _bare(found), found.moves
    if game["ruleset"] == "europe" and moves:
        yield from _dealt_in_hand(game, moves)
    for seats in range(_FEWEST_SEATS[game["ruleset"]], len(game["seats"])):
        yield game | {"seats": game["seats"][:seats]}, [m for m in moves if m["seat"] < seats]
    for part in ("setup", "options"):
        for name in game.get(part, ()):
            rest = {key: value for key, value in game[part].items() if key != name}
            without = {key: value for key, value in game.items() if key != part}
            yield without | ({part: rest} if rest else {}), moves


def _dealt_in_hand(game: Json, moves: list[Json]) -> Iterator[Attempt]:
    """The last payment as the game's first move, with its cards dealt and not collected."""
    action, opening = moves[-1]["action"], moves[: len(game["seats"])]
    if isinstance(action.get("cards"), dict):
        cards = [card for card, count in action["cards"].items() for _ in range(count)]
        setup = game.get("setup", {}) | {"train_cards": cards}
        options = game.get("options", {}) | {"starting_cards": len(cards)}
        yield game | {"options": options, "setup": setup}, [*opening, {"seat": 0, "action": action}]


def _try(first: Referee, second: Referee, attempt: Attempt, best: Difference) -> Difference | None:
    try:
        found = _difference_at_the_end(first, second, *attempt)
        if found and isinstance(found.failure, Broken | NoAnswer):
            raise found.failure
    except Failure as failure:
        if isinstance(failure, Broken | NoAnswer):
            raise
        return None
    finally:
        first.delete_all()
        second.delete_all()
    return found if found and _size(found) < _size(best) else None


def _difference_at_the_end(
    first: Referee, second: Referee, game: Json, moves: list[Json]
) -> Difference | None:
    """Moves that are no longer legal are left out, and a move goes to the seat whose turn it is."""
    match, played = first.start(game), []
    for move in moves[:-1]:
        answer = match.apply(move["seat"], move["action"])
        if answer.code == "not_your_turn":
            with suppress(LookupError, TypeError):
                move = move | {"seat": answer.params["to_act"][0]}
                answer = match.apply(move["seat"], move["action"])
        if answer.code is None:
            played.append(move)
        elif answer.code == "game_over":
            break
    pair = Pair(match, second, game, played)
    if found := pair.look(everyone(match)):
        return found
    return (pair.play(moves[-1]) or pair.look(everyone(match))) if moves else None
