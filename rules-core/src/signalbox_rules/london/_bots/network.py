"""A small neural network that expects the points which a position has still to gain."""

from contextlib import AbstractContextManager
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import IO, Any

import numpy as np
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from .._cards import ROUNDS
from .features import Described, describe
from .tables import Array


class Network:
    """Dense layers with ReLU between them. The first outputs are one for each stage of a game."""

    def __init__(self, layers: list[tuple[Array, Array]]) -> None:
        self.layers = layers  # weights and biases

    @classmethod
    def load(cls, source: Path | IO[bytes]) -> "Network":
        with np.load(source, allow_pickle=False) as arrays:
            depth = len(arrays.files) // 2
            pairs = [(arrays[f"weights_{i}"], arrays[f"biases_{i}"]) for i in range(depth)]
        return cls([(weights.astype(np.float32), biases) for weights, biases in pairs])

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {}
        for i, (weights, biases) in enumerate(self.layers):
            arrays |= {f"weights_{i}": weights.astype(np.float16), f"biases_{i}": biases}
        with path.open("wb") as file:
            np.savez_compressed(file, **arrays)

    def activations(self, inputs: Array) -> list[Array]:
        """The input of each layer, then the output of the last."""
        found = [inputs.astype(np.float32)]
        for weights, biases in self.layers:
            if len(found) > 1:
                np.maximum(found[-1], 0, out=found[-1])
            found.append(found[-1] @ weights)
            found[-1] += biases
        return found

    def judge(self, positions: Array, described: Described) -> tuple[Array, Array]:
        """The total that each position is expected to end with, and all of its outputs."""
        outputs = self.activations(described.inputs)[-1]
        to_come = outputs[np.arange(len(outputs)), described.stage]
        return described.score + to_come * (positions["round"] < ROUNDS), outputs

    def final_scores(self, positions: Array) -> Array:
        return self.judge(positions, describe(positions))[0]


def one_thread() -> AbstractContextManager[object]:
    """On matrices this small, each further thread only spins, and doubles the CPU time."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


_thread_pools = cache(ThreadpoolController)  # Finding the libraries is slow.


@cache
def trained_network() -> Network:
    with files("signalbox_rules.london").joinpath("data/expert.npz").open("rb") as file:
        return Network.load(file)
