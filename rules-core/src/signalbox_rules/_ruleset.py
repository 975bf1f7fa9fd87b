"""A ruleset as a server or a frontend needs to know it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from ._kernel.actions import Action
from ._kernel.errors import TURN_CODES
from ._kernel.outputs import OutputSchemas
from ._kernel.ruleset import Definition
from ._registry import definition


class Ruleset:
    """Facts about one ruleset. Get one from `get_ruleset`."""

    def __init__(self, rules: Definition) -> None:
        self._rules = rules
        self.id = rules.id
        self.name = rules.name
        self.rules_version = rules.rules_version
        self.min_seats = rules.min_seats
        self.max_seats = rules.max_seats
        self.bots = tuple(rules.bots)

    def refusals(self) -> dict[str, str]:
        """Every `IllegalAction.code` with its meaning, in the order in which they are checked."""
        return {**TURN_CODES, **self._rules.refusals}

    def board(self) -> Mapping[str, Any]:
        """All that is needed to draw the board."""
        return self._rules.board()

    def read_action(self, action: object) -> Action:
        """An action from its JSON form. Raises InvalidInput if it is malformed."""
        return self._rules.actions.read(action)

    def read_setup(self, setup: object) -> dict[str, Any]:
        """A `setup` in its normal form. Raises InvalidInput if it is malformed."""
        return self._rules.setup.read(setup, "/setup")

    def reveals_cards(self, setup: Mapping[str, Any] | None) -> bool:
        """Whether the author of this `setup` knows hidden cards."""
        return setup is not None and any(setup.get(name) for name in self._rules.secret_setup)

    def picture(self, view: Mapping[str, Any] | None, names: Sequence[str], seat: int = 0) -> str:
        """An SVG of a public view, or of the empty board. `seat` picks among personal sheets."""
        return self._rules.picture(view, names, seat)

    def schemas(self, location: str = "#/$defs/") -> dict[str, dict[str, Any]]:
        """JSON Schemas by name, which refer to one another under `location`.

        For `london` they include LondonAction, LondonPublicAction, LondonOptionsRequest,
        LondonSetup, LondonOptions, LondonBoard, LondonView, LondonScore and LondonEffect.
        """
        rules, prefix = self._rules, self.id.title()
        outputs = OutputSchemas(prefix, location)
        for part in ("board", "options", "view", "score", "effect"):
            schema = outputs.describe(getattr(rules.outputs, part))
            outputs.named.setdefault(prefix + part.title(), schema)
        mapping = {}
        for kind, schema in rules.actions.schemas().items():
            name = f"{prefix}{kind.title().replace('_', '')}Action"
            outputs.named[name], mapping[kind] = schema, location + name
        public = [{"$ref": f"{location}{prefix}Action"}]
        if rules.outputs.concealed_action is not None:
            public.append(outputs.describe(rules.outputs.concealed_action))
        return outputs.named | {
            f"{prefix}Action": {
                "oneOf": [{"$ref": reference} for reference in mapping.values()],
                "discriminator": {"propertyName": "type", "mapping": mapping},
            },
            f"{prefix}PublicAction": {"anyOf": public},
            f"{prefix}OptionsRequest": rules.options.schema(),
            f"{prefix}Setup": rules.setup.schema(),
        }


def get_ruleset(ruleset: str) -> Ruleset:
    """The ruleset with this id. Raises InvalidInput if there is none."""
    return _wrap(definition(ruleset).id)


@cache
def _wrap(ruleset: str) -> Ruleset:
    return Ruleset(definition(ruleset))
