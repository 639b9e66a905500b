"""The record of a run, and the verdict on it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gdlab.inputs.arrays import Array, as_parameters
from gdlab.maths.surface import CostSurface
from gdlab.wording.language import fault

Ending = Literal["finished", "tol", "overflow"]
Verdict = Literal["diverging", "converged", "oscillating", "slow"]


@dataclass(frozen=True, eq=False)
class Steps:
    """Row 0 of each array is the start, and the last row is the result."""

    iteration: NDArray[np.int64]
    cost: Array
    parameters: Array

    @property
    def w(self) -> Array:
        return self.parameters[:, :-1]

    @property
    def b(self) -> Array:
        return self.parameters[:, -1]


@dataclass(frozen=True, eq=False)
class History(Steps):
    """The steps that run_gradient_descent took."""

    alpha: float
    ending: Ending
    surface: CostSurface

    @cached_property
    def verdict(self) -> Verdict:
        if self.surface.diverges(self.alpha):
            return "diverging"
        if self.cost[-1] - self.surface.min_cost <= self.surface.tolerance:
            return "converged"
        return "oscillating" if self._still_zigzags() else "slow"

    def _still_zigzags(self) -> bool:
        """Whether the steepest parameter's next step undoes some of its last."""
        if not self.surface.overshoots(self.alpha):
            return False
        around = max(self.iteration[-1], 1) + np.arange(-1, 2)
        path = self.surface.forecast(self.alpha, self.parameters[0]).parameters(around)
        return bool(np.sign(np.diff(path[:, self.surface.steepest_parameter])).prod() < 0)

    def __repr__(self) -> str:
        return f"<History of {self.iteration[-1]:,} steps at α = {self.alpha:g}: {self.verdict}>"


def as_steps_on(surface: CostSurface, hist: object) -> Steps:
    """A run on this surface: a History, or a learner's own list of (w, b)."""
    if isinstance(hist, History):
        if hist.parameters.shape[1] != len(surface.origin) or not np.allclose(
            surface.cost_at(hist.parameters[:2]), hist.cost[:2], 1e-6, 1e-9 * surface.start_cost
        ):
            raise fault("inputs.other_data")
        return hist
    if not isinstance(hist, list | tuple) or not hist:
        raise fault("inputs.own_history")
    features = len(surface.origin) - 1
    pairs = [hist[0], *takewhile(lambda pair: not _has_overflowed(pair), hist[1:])]
    rows = np.array([as_parameters(pair, features, "inputs.own_history") for pair in pairs])
    with np.errstate(over="ignore", invalid="ignore"):
        costs = surface.cost_at(rows)
    # Like the lab's own runs, it ends before it overflows.
    kept = int(np.isfinite(costs).cumprod().sum())
    if not kept:
        raise fault("inputs.too_far")
    if len(hist) > 1 and isinstance(hist[0][0], np.ndarray | list) and hist[-2][0] is hist[-1][0]:
        raise fault("inputs.same_array")
    return Steps(np.arange(kept), costs[:kept], rows[:kept])


def _has_overflowed(pair: Any) -> bool:
    try:
        return not np.isfinite(np.hstack(pair)).all()
    except (TypeError, ValueError):  # as_parameters says what is wrong with it
        return False
