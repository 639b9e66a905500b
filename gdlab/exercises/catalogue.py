"""Each exercise: its signature, its trial inputs, its solution and its known mistakes."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gdlab.exercises import mistakes, rewards, solutions, worked
from gdlab.exercises.trial import Inputs, Trial
from gdlab.exercises.values import parts


@dataclass(frozen=True, kw_only=True)
class Exercise:
    solution: Callable[..., Any]
    returns: tuple[str, ...]
    small: list[Inputs]
    houses: Callable[[], Inputs]
    reward: Callable[..., rewards.Reward]
    formulas: mistakes.Formulas
    factors: mistakes.Factors = field(default_factory=list)
    worked: Callable[..., str]
    lab_function: str = ""  # the one that would do the whole exercise

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    def trials(self, lengthen: int = 1) -> list[Trial]:
        """On the small inputs and then the real houses, with `lengthen` times the iterations."""
        trials = []
        for given in [*self.small, self.houses()]:
            inputs = tuple(lengthen * value if isinstance(value, int) else value for value in given)
            expected = zip(self.returns, parts(self.solution(*inputs)), strict=True)
            trials.append(Trial(inputs, dict(expected)))
        return trials


def _floats(*arrays: Any) -> tuple[Any, ...]:
    return tuple(np.array(array, dtype=float) for array in arrays)


# Small enough to work by hand, and lopsided, so that no two mistakes give one output.
# Every result that can be negative is so in some trial. Feedback tells houses from
# features by their number, so neither is near the other, and neither is the lesson's 4.
X1, Y1, W1, MU1, SIGMA1 = _floats(
    [[1, 4], [3, 13], [4, 1], [5, 7], [7, 5]],
    [4, 6, 15, 17, 19],
    [3, -1],
    [4, 1],
    [2, 5],
)
X2, Y2, W2, MU2, SIGMA2 = _floats(
    [[2, -1, 0.5], [0, 3, 1], [4, 1, -2], [1, 7, 3], [-8, 2, 6], [-3, 5, 2], [1, -4, 4]],
    [3, -2.5, -8, 1, -5, 2, -6],
    [0.5, 1.5, -3],
    [-1, 3, 2],
    [0.5, 4, 3],
)
MODELS = [(X1, Y1, W1, 8.0), (X2, Y2, W2, -1.5)]
SCALED_MODELS = [(W1, 8.0, MU1, SIGMA1), (W2, -1.5, MU2, SIGMA2)]

EXERCISES = {
    "cost": Exercise(
        solution=solutions.my_cost,
        returns=("J",),
        small=MODELS,
        houses=rewards.at_the_start,
        reward=rewards.cost,
        formulas=mistakes.COST,
        factors=mistakes.COST_FACTORS,
        worked=worked.cost,
        lab_function="compute_cost",
    ),
    "gradient": Exercise(
        solution=solutions.my_gradient,
        returns=("dj_db", "dj_dw"),
        small=MODELS,
        houses=rewards.at_the_start,
        reward=rewards.gradient,
        formulas=mistakes.GRADIENT,
        factors=mistakes.GRADIENT_FACTORS,
        worked=worked.gradient,
        lab_function="compute_gradient",
    ),
    "descent": Exercise(
        solution=solutions.my_descent,
        returns=("w", "b"),
        # Too slow to converge, and long enough for a log at every `iterations // 100`.
        small=[(X1, Y1, 100, 0.001), (X2, Y2, 103, 0.002)],
        houses=rewards.a_short_run,
        reward=rewards.descent,
        formulas=mistakes.DESCENT,
        worked=worked.descent,
        lab_function="run_gradient_descent",
    ),
    "zscore": Exercise(
        solution=solutions.my_zscore,
        returns=("X_norm", "mu", "sigma"),
        small=[(X1,), (X2,)],
        houses=rewards.the_features,
        reward=rewards.zscore,
        formulas=mistakes.ZSCORE,
        worked=worked.zscore,
        lab_function="zscore_normalize_features",
    ),
    "predict": Exercise(
        solution=solutions.my_predict,
        returns=("price",),
        small=[(X1[4], *SCALED_MODELS[0]), (X2[4], *SCALED_MODELS[1])],
        houses=rewards.a_new_house,
        reward=rewards.predict,
        formulas=mistakes.PREDICT,
        worked=worked.predict,
    ),
    "unscale": Exercise(
        solution=solutions.my_unscale,
        returns=("w_raw", "b_raw"),
        small=SCALED_MODELS,
        houses=rewards.the_scaled_model,
        reward=rewards.unscale,
        formulas=mistakes.UNSCALE,
        worked=worked.unscale,
        lab_function="unscale_weights",
    ),
}
