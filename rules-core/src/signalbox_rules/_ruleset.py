"""A ruleset as a server or a frontend needs to know it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypedDict

from ._kernel.actions import Action
from ._kernel.definition import Definition
from ._kernel.reading import read_choice, reader
from ._kernel.refusals import TURN_REFUSALS, camel_case
from ._kernel.schema import InputSchemas, Schemas
from ._kernel.svg import shows_nothing
from ._registry import definition, versions

_read_seat = reader(int | None)


class Ruleset:
    """Facts about one version of a ruleset. Get one from `get_ruleset`."""

    def __init__(self, rules: Definition) -> None:
        self._rules = rules
        self._params = TURN_REFUSALS.params | rules.refusals.params
        self.id = rules.id
        self.name = rules.name
        self.family = rules.family
        self.schema_prefix = rules.schema_prefix
        self.rules_version = rules.rules_version
        self.min_seats = rules.min_seats
        self.max_seats = rules.max_seats
        self.bots = tuple(rules.bots)
        self.bot_descriptions = {name: rules.bot_descriptions.get(name, "") for name in rules.bots}
        self.stand_in_bot = rules.stand_in_bot
        quick = rules.quick_bots
        self.quick_bots = (rules.stand_in_bot,) if quick is None else tuple(quick)
        self.has_game_from_view = rules.from_view is not None

    def __reduce__(self) -> tuple[Any, ...]:
        return get_ruleset, (self.id, self.rules_version)

    @property
    def versions(self) -> tuple[int, ...]:
        """Every installed version of this ruleset, oldest first."""
        return tuple(sorted(versions(self.id)))

    def refusals(self) -> dict[str, str]:
        """Every `IllegalAction.code` with its meaning, in the order in which they are checked."""
        return {code: params.__doc__ for code, params in self._params.items()}

    def refusal_params(self) -> dict[str, str]:
        """For every code, the name in `schemas` of the schema of its `params`."""
        return {code: self.schema_prefix + shape.__name__ for code, shape in self._params.items()}

    def board(self) -> Mapping[str, Any]:
        """All that is needed to draw the board."""
        return self._rules.board()

    def read_action(self, action: object) -> Action:
        """An action from its JSON form. Raises InvalidInput if it is malformed."""
        read: Action = self._rules.actions.read(action)
        return read

    def read_setup(self, setup: object) -> dict[str, Any]:
        """A `setup` in its normal form. Raises InvalidInput if it is malformed."""
        return self._rules.read_setup(setup, "/setup")

    def rematch_options(self, options: Mapping[str, Any] | None, seats: int) -> dict[str, Any]:
        """The options for a rematch of a game that had these. In Europe the next seat starts."""
        given = {} if options is None else self._rules.read_options(options, "/options")
        return dict(self._rules.rematch_options(given, seats))

    def read_bot(self, name: object) -> str:
        """A bot's name as `bots` lists it. Raises InvalidInput if there is no such bot."""
        return read_choice(name, self.bots, "/bot")

    def reveals_cards(self, setup: Mapping[str, Any] | None) -> bool:
        """Whether the author of this `setup` knows hidden cards."""
        return any(setup.get(name) for name in self._rules.secret_setup) if setup else False

    def picture(self, view: Mapping[str, Any] | None, names: Sequence[str], seat: int = 0) -> str:
        """An SVG of a public view, or of the empty board. `seat` picks among personal sheets."""
        shown = [f"Player {n}" if shows_nothing(name) else name for n, name in enumerate(names, 1)]
        return self._rules.picture(view, shown, _read_seat(seat, "/seat") or 0)

    def schemas(self, location: str = "#/$defs/") -> dict[str, dict[str, Any]]:
        """JSON Schemas by name, which refer to one another under `location`.

        Each name starts with `schema_prefix`. They include Action, PublicAction, OptionsRequest,
        Setup, Options, Board, View, Score, Progress, Preview, Effect and, if the ruleset has any,
        PrivateEffect.
        """
        shapes, prefix = self._rules.shapes, self.schema_prefix
        shown = Schemas(prefix, location)
        plain = {
            "progress": TypedDict("Progress", {"score": shapes.score}),  # type: ignore[operator]
            "preview": TypedDict("Preview", {"points": int}),  # type: ignore[operator]
        }
        for part in ("board", "options", "view", "score", "effect", "private_effect", *plain):
            if shape := getattr(shapes, part) or plain.get(part):
                shown.named.setdefault(prefix + camel_case(part), shown.describe(shape))
        for params in self._params.values():
            shown.describe(params)
        mapping = {}
        for kind, schema in self._rules.actions.schemas(self._rules.examples).items():
            name = f"{prefix}{camel_case(kind)}Action"
            shown.named[name], mapping[kind] = schema, location + name
        public = [{"$ref": f"{location}{prefix}Action"}]
        if shapes.concealed_action:
            public.append(shown.describe(shapes.concealed_action))
        return shown.named | {
            f"{prefix}Action": {
                "oneOf": [{"$ref": reference} for reference in mapping.values()],
                "discriminator": {"propertyName": "type", "mapping": mapping},
            },
            f"{prefix}PublicAction": {"anyOf": public},
            f"{prefix}OptionsRequest": InputSchemas().describe(shapes.options_request),
            f"{prefix}Setup": InputSchemas().describe(shapes.setup),
        }


def get_ruleset(ruleset: str, rules_version: int | None = None) -> Ruleset:
    """That version of a ruleset, or its newest. Raises UnknownRuleset or UnsupportedVersion."""
    return _ruleset(definition(ruleset, rules_version))


_ruleset = cache(Ruleset)
