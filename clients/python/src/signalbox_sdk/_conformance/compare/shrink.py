"""Makes a difference as short as it can be."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ..expectations import Failure
from ..referee import Broken, Json, Referee
from ..server import NoAnswer
from .recording import everyone
from .search import Difference, Pair, first_difference, policies

Attempt = tuple[Json, list[Json]]  # A game without actions, and the moves to try in it.

_LONGEST_TURN_RUN = 10  # Actions in one round of a full table.
_FEWEST_SEATS = {"london": 1, "europe": 2}
_FRESH_MOVES, _FRESH_GAMES = 600, 60


class Shrinker:
    """`found` is the shortest difference so far."""

    def __init__(self, first: Referee, second: Referee, found: Difference) -> None:
        self._referees = first, second
        self.found = found

    def attempts(self) -> Iterator[bool]:
        """Says of each attempt whether it helped. The caller may stop at any time.

        At the end no single action, run of actions, seat or option can go.
        """
        before = None
        while self.found is not before:
            before = self.found
            for attempt in _simpler_games(self.found):
                yield self._try(partial(_difference_at_the_end, *self._referees, *attempt))
                if self.found is not before:
                    break
            else:
                yield from self._fresh_games()
                yield from self._cuts()

    def _fresh_games(self) -> Iterator[bool]:
        """Another deal may show the same field to differ sooner than any cut of this one can."""
        field, budget = self.found.failure.subject.rpartition(" ")[2], _FRESH_MOVES
        for policy in policies([self.found.game["ruleset"]], "shorter", _FRESH_GAMES, small=True):
            most = len(self.found.moves) - 1
            if most < 1 or budget < 0:
                return
            budget -= min(most, _FRESH_MOVES // len(policy.styles))
            yield self._try(partial(first_difference, *self._referees, policy, most), field)

    def _cuts(self) -> Iterator[bool]:
        for size in _run_lengths(len(self.found.moves)):
            start = len(self.found.moves)
            while (start := min(start, len(self.found.moves) - size)) >= 0:
                moves = self.found.moves
                cut = _bare(self.found), moves[:start] + moves[start + size :]
                helped = self._try(partial(_difference_at_the_end, *self._referees, *cut))
                yield helped
                start -= size if helped or size > _LONGEST_TURN_RUN else 1

    def _try(self, search: Callable[[], Difference | None], field: str = "") -> bool:
        try:
            found = search()
            if found and isinstance(found.failure, Broken | NoAnswer):
                raise found.failure
        except Failure as failure:
            if isinstance(failure, Broken | NoAnswer):
                raise
            return False
        finally:
            for referee in self._referees:
                referee.delete_all()
        if found and found.failure.subject.endswith(field) and _size(found) < _size(self.found):
            self.found = found
        return self.found is found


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
        for trains in range(10, 45, 2):  # The end comes sooner, and with it the final score.
            sooner = game.get("options", {}) | {"trains": trains, "last_round_trains": 5}
            yield game | {"options": sooner}, moves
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
