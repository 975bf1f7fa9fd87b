"""The older way to define a ruleset, until Europe has moved to `definition`."""

from typing import Annotated, Any, Literal, TypedDict

from . import definition, schema, shapes
from .refusals import Refusals, camel_case

Outputs = dict


def _type(shape: Any) -> Any:
    about = [shape.about] if shape.about else [""]
    if isinstance(shape, shapes.Fields):
        return TypedDict("Input", {k: _type(v) for k, v in shape.optional.items()}, total=False)
    if isinstance(shape, shapes.ListOf):
        size = schema.Size(shape.least, shape.most, shape.unique)
        return Annotated[list[_type(shape.item)], size, *about]
    if isinstance(shape, shapes.Choice):
        return Annotated[Literal[*shape.choices], *about]
    if isinstance(shape, shapes.Id):
        return Annotated[str, schema.Id(shape.fold)]
    return Annotated[int, schema.Range(shape.least, shape.most), *about]


def Definition(*, options, setup, outputs, refusals, restore, **rest):
    declared = Refusals()
    for code, meaning in refusals.items():
        declared.params[code] = TypedDict(camel_case(code) + "Params", {})
        declared.params[code].__doc__ = meaning
    return definition.Definition(
        family="europe",
        schema_prefix="Europe",
        stand_in_bot="greedy",
        refusals=declared,
        shapes=definition.Shapes(options_request=_type(options), setup=_type(setup), **outputs),
        load=lambda saved: restore(*saved[:3]),
        **rest,
    )
