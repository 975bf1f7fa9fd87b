"""A newcomer's declarations work as they read, or fail at once with the cause."""

from __future__ import annotations

from typing import Literal, NotRequired, Required, TypedDict

import pytest

from signalbox_rules import InvalidInput
from signalbox_rules.authoring import Refusals, reader


class Total(TypedDict):
    needed: int
    spare: NotRequired[int]


class Partial(TypedDict, total=False):
    needed: Required[int]
    spare: int


@pytest.mark.parametrize("shape", [Total, Partial])
def test_postponed_annotations_keep_a_field_required_or_not(shape):
    assert reader(shape)({"needed": 1}) == {"needed": 1}
    with pytest.raises(InvalidInput, match='"needed" is required'):
        reader(shape)({"spare": 1})


@pytest.mark.parametrize(
    ("shape", "words"), [(tuple[int, int], "no shape of JSON"), (Literal[1, 2], "must list texts")]
)
def test_a_shape_that_cannot_be_read_is_refused_where_it_is_declared(shape, words):
    with pytest.raises(TypeError, match=words):
        reader(shape)


def test_a_refusal_whose_params_would_miss_a_fact_is_refused():
    def unannotated(most, held: int): ...

    def defaulted(most: int = 3): ...

    for sentence in (unannotated, defaulted):
        with pytest.raises(TypeError, match=f"most of {sentence.__name__}"):
            Refusals().add(sentence)
