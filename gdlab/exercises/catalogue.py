"""Each exercise: its signature, its trial inputs, its solution and its known mistakes."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gdlab.exercises import mistakes, solutions


@dataclass(frozen=True)
class Exercise:
    solution: Callable[..., Any]
    returns: tuple[str, ...]
    trials: list[tuple[Any, ...]]
    mistakes: mistakes.Mistakes

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)


def _floats(*arrays: Any) -> tuple[Any, ...]:
    return tuple(np.array(array, dtype=float) for array in arrays)


# Small enough to work by hand, and lopsided, so that no two mistakes give one output.
X1, Y1, W1, MU1, SIGMA1 = _floats([[1, 2], [3, 5], [8, 3]], [4, 1, 7], [2, -1], [4, 1], [2, 5])
X2, Y2, W2, MU2, SIGMA2 = _floats(
    [[2, -1, 0.5], [0, 3, 1], [4, 1, -2], [1, 7, 3], [-3, 2, 6]],
    [3, -2, 8, 1, 5],
    [0.5, 1.5, -3],
    [-1, 3, 2],
    [0.5, 4, 3],
)
MODELS = [(X1, Y1, W1, 3.0), (X2, Y2, W2, -1.5)]
SCALED_MODELS = [(W1, 3.0, MU1, SIGMA1), (W2, -1.5, MU2, SIGMA2)]

EXERCISES = {
    "cost": Exercise(solutions.my_cost, ("J",), MODELS, mistakes.COST),
    "gradient": Exercise(solutions.my_gradient, ("dj_db", "dj_dw"), MODELS, mistakes.GRADIENT),
    "descent": Exercise(
        solutions.my_descent, ("w", "b"), [(X1, Y1, 2, 0.01), (X2, Y2, 7, 0.03)], mistakes.DESCENT
    ),
    "zscore": Exercise(
        solutions.my_zscore, ("X_norm", "mu", "sigma"), [(X1,), (X2,)], mistakes.ZSCORE
    ),
    "predict": Exercise(
        solutions.my_predict,
        ("price",),
        [(X1[2], *SCALED_MODELS[0]), (X2[3], *SCALED_MODELS[1])],
        mistakes.PREDICT,
    ),
    "unscale": Exercise(solutions.my_unscale, ("w_raw", "b_raw"), SCALED_MODELS, mistakes.UNSCALE),
}
