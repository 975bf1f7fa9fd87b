"""Plays one game on two referees at once, and finds where they part."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ..expectations import Failure
from ..player import Player
from ..referee import Broken, Json, Match, Referee
from ..rules import name_rule
from ..server import NoAnswer
from .europe import EuropePolicy
from .london import LondonPolicy
from .policy import Policy
from .recording import everyone, record_step, record_views

POLICIES: dict[str, type[Policy]] = {"london": LondonPolicy, "europe": EuropePolicy}


@dataclass(frozen=True)
class Difference:
    """A case that one referee passes and the other fails."""

    game: Json  # Its `actions` lead to the position.
    expects: Json  # `steps`, and `views` if they are what differs.
    failure: Failure

    @property
    def moves(self) -> list[Json]:
        last = [{key: step[key] for key in ("seat", "action")} for step in self.expects["steps"]]
        return [*self.game["actions"], *last]


def policies(rulesets: list[str], seed: str, count: int, small: bool = False) -> Iterator[Policy]:
    """Every style in turn. The first game of each is small, as its differences are short."""
    for number in range(count):
        kind = POLICIES[rulesets[number % len(rulesets)]]
        lap, style = divmod(number // len(rulesets), len(kind.styles))
        yield kind(f"{seed}-{number + 1}", kind.styles[style], small or lap == 0)


class Pair:
    """One game on both referees. What the first does is what the second must do."""

    def __init__(self, first: Match, second: Referee, game: Json, moves: list[Json]) -> None:
        self.match = first
        self._game = game
        self._moves = list(moves)
        self._ruleset = game["ruleset"]
        self._second = Player(second.start(game | {"actions": moves}), self._ruleset, exact=True)

    def look(self, viewers: list[int | None]) -> Difference | None:
        for view in record_views(self.match, self._ruleset, viewers):
            try:
                self._second.expect_views([view])
            except Failure as failure:
                return self._found({"steps": [], "views": [view]}, failure)
            Player(self.match, self._ruleset, exact=True).expect_free_choices(view)
        return None

    def play(self, move: Json) -> Difference | None:
        step = record_step(self.match, self._ruleset, move)
        try:
            self._second.take(step)
        except Failure as failure:
            return self._found({"steps": [step]}, failure)
        if "refused" in step:
            # The second has just shown that it changed nothing. If the first did, they differ.
            if found := self.look([move["seat"]]):
                if isinstance(found.failure, Broken | NoAnswer):
                    return found
                raise found.failure
        else:
            self._moves.append(move)
        return None

    def _found(self, expects: Json, failure: Failure) -> Difference:
        name_rule(self._ruleset, failure)
        return Difference(self._game | {"actions": list(self._moves)}, expects, failure)


def first_difference(
    first: Referee, second: Referee, policy: Policy, most_moves: int | None = None
) -> Difference | None:
    """Raises Failure if the first referee breaks the contract in a way that cannot be recorded."""
    match = first.start(policy.game)
    try:
        pair = Pair(match, second, policy.game, [])
    except Failure as failure:
        return Difference(policy.game | {"actions": []}, {"steps": []}, failure)
    if found := pair.look(everyone(match)):
        return found
    for number, move in enumerate(islice(_moves(policy, match), most_moves)):
        if found := pair.play(move):
            return found
        # The mover and the next to act every time, and the others in rotation.
        viewers, to_act = everyone(match), match.view(move["seat"]).get("to_act")
        if to_act and isinstance(to_act, list):
            due = [viewer for viewer in viewers if viewer in to_act][:1]
            viewers = [move["seat"], *due, viewers[number % len(viewers)]]
        if found := pair.look(viewers):
            return found
    return None


def _moves(policy: Policy, match: Match) -> Iterator[Json]:
    try:
        yield from policy.moves(match)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Failure("a view", "one that a game can be played from", repr(error)) from None
