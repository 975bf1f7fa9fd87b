"""What the service says of its rulesets."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from .parts import Board, Options, RulesetId


class OptionSchema(TypedDict):
    """One option. Null means its default."""

    type: Sequence[str]
    description: NotRequired[str]
    enum: NotRequired[Sequence[str | None]]
    minimum: NotRequired[int]
    maximum: NotRequired[int]


class OptionsSchema(TypedDict):
    """A JSON Schema of the `options` that a new game takes."""

    type: Literal["object"]
    properties: Mapping[str, OptionSchema]
    additionalProperties: bool
    description: NotRequired[str]


class RulesetSummary(TypedDict):
    """A ruleset without its board."""

    id: RulesetId
    name: str
    family: str
    "How to draw it: `london`, `europe`, or a word of an outside ruleset's own."
    rules_version: int
    min_seats: int
    max_seats: int
    bots: Sequence[str]
    "Weakest first."
    bot_descriptions: Mapping[str, str]
    "For each bot, a line to show to players. It is empty if the ruleset gives none."
    options: OptionsSchema
    default_options: Options


class Ruleset(RulesetSummary):
    """A ruleset with all that is needed to draw it."""

    refusals: Mapping[str, str]
    "What each code means."
    board: Board


class RulesetList(TypedDict):
    """Every ruleset."""

    rulesets: Sequence[RulesetSummary]


OpenApiDocument = TypeAliasType("OpenApiDocument", dict[str, Any])
