"""Each exercise: its signature, its trial inputs, its solution and its known mistakes."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gdlab.exercises import mistakes, rewards, solutions
from gdlab.exercises.rewards import Inputs


@dataclass(frozen=True)
class Exercise:
    solution: Callable[..., Any]
    returns: tuple[str, ...]
    trials: list[Inputs]
    mistakes: mistakes.Mistakes
    houses: Callable[[], Inputs]
    reward: Callable[..., rewards.Reward]
    lab_function: str = ""  # the one that would do the whole exercise
    by_hand: Inputs = ()  # an input to show, where the trials are too long to work by hand

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)


def _floats(*arrays: Any) -> tuple[Any, ...]:
    return tuple(np.array(array, dtype=float) for array in arrays)


# Small enough to work by hand, and lopsided, so that no two mistakes give one output.
# Every result that can be negative is so in some trial.
X1, Y1, W1, MU1, SIGMA1 = _floats([[1, 2], [3, 5], [8, 3]], [4, 1, 7], [2, -1], [4, 1], [2, 5])
X2, Y2, W2, MU2, SIGMA2 = _floats(
    [[2, -1, 0.5], [0, 3, 1], [4, 1, -2], [1, 7, 3], [-8, 2, 6]],
    [3, -2.5, -8, 1, -5],
    [0.5, 1.5, -3],
    [-1, 3, 2],
    [0.5, 4, 3],
)
MODELS = [(X1, Y1, W1, 3.0), (X2, Y2, W2, -1.5)]
SCALED_MODELS = [(W1, 3.0, MU1, SIGMA1), (W2, -1.5, MU2, SIGMA2)]
# Long enough for a log at every `iterations // 100`, and too slow to converge in that time.
RUNS = [(X1, Y1, 100, 0.001), (X2, Y2, 103, 0.002)]

EXERCISES = {
    "cost": Exercise(
        solutions.my_cost,
        ("J",),
        MODELS,
        mistakes.COST,
        rewards.at_the_start,
        rewards.cost,
        "compute_cost",
    ),
    "gradient": Exercise(
        solutions.my_gradient,
        ("dj_db", "dj_dw"),
        MODELS,
        mistakes.GRADIENT,
        rewards.at_the_start,
        rewards.gradient,
        "compute_gradient",
    ),
    "descent": Exercise(
        solutions.my_descent,
        ("w", "b"),
        RUNS,
        mistakes.DESCENT,
        rewards.a_short_run,
        rewards.descent,
        "run_gradient_descent",
        by_hand=(X1, Y1, 2, 0.01),
    ),
    "zscore": Exercise(
        solutions.my_zscore,
        ("X_norm", "mu", "sigma"),
        [(X1,), (X2,)],
        mistakes.ZSCORE,
        rewards.the_features,
        rewards.zscore,
        "zscore_normalize_features",
    ),
    "predict": Exercise(
        solutions.my_predict,
        ("price",),
        [(X1[2], *SCALED_MODELS[0]), (X2[4], *SCALED_MODELS[1])],
        mistakes.PREDICT,
        rewards.a_new_house,
        rewards.predict,
    ),
    "unscale": Exercise(
        solutions.my_unscale,
        ("w_raw", "b_raw"),
        SCALED_MODELS,
        mistakes.UNSCALE,
        rewards.the_scaled_model,
        rewards.unscale,
        "unscale_weights",
    ),
}
