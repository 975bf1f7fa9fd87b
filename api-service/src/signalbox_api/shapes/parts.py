"""The types of fields that plain annotations cannot describe."""

from collections.abc import Mapping
from typing import Annotated, Any


class _Schema:
    """Gives pydantic a field's JSON Schema."""

    def __init__(self, keywords: dict[str, Any]) -> None:
        self._keywords = keywords

    def __get_pydantic_json_schema__(self, *_: Any) -> dict[str, Any]:
        return dict(self._keywords)


class About:
    """Describes a field of a type that is made at run time, and so has no docstrings."""

    def __init__(self, text: str) -> None:
        self._keywords = {"description": text} if text else {}

    def __get_pydantic_json_schema__(self, schema: Any, describe: Any) -> Any:
        return describe(schema) | self._keywords


def _of_ruleset(name: str) -> _Schema:
    return _Schema({"x-component": name})


Time = Annotated[str, _Schema({"type": "string", "format": "date-time"})]
RulesetId = Annotated[str, _Schema({"type": "string", "x-ruleset-id": True})]

# What a ruleset builds, and describes with its own schemas.
Action = Annotated[Mapping[str, Any], _of_ruleset("Action")]
Board = Annotated[Mapping[str, Any], _of_ruleset("Board")]
Effect = Annotated[Mapping[str, Any], _of_ruleset("Effect")]
Options = Annotated[Mapping[str, Any], _of_ruleset("Options")]
Params = Annotated[Mapping[str, Any], _of_ruleset("Params")]
Preview = Annotated[Mapping[str, Any], _of_ruleset("Preview")]
PrivateEffect = Annotated[Mapping[str, Any], _of_ruleset("PrivateEffect")]
Progress = Annotated[Mapping[str, Any], _of_ruleset("Progress")]
PublicAction = Annotated[Mapping[str, Any], _of_ruleset("PublicAction")]
Score = Annotated[Mapping[str, Any], _of_ruleset("Score")]
Setup = Annotated[Mapping[str, Any], _of_ruleset("Setup")]
View = Annotated[Mapping[str, Any], _of_ruleset("View")]
