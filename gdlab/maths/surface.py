"""The cost as a bowl, and what its shape predicts about gradient descent.

The bowl has perpendicular directions, each with its own curvature λ. A step
multiplies the distance from the bottom along a direction by 1 - αλ, and so the
cost that is left in that direction by (1 - αλ)². Every forecast here is that rule.
"""

import math
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_data, as_positive, as_steps

Verdict = Literal["diverging", "converged", "oscillating", "slow"]

CONVERGED_WITHIN = 0.01
ROUNDING = 1e-13  # a relative difference below this is noise
ROWS_IN_CACHE = 16_384
DOUBLINGS = np.append(0.0, 2.0 ** np.arange(333))  # 0, 1, 2, 4, … 1e100


def cost_surface(X: ArrayLike, y: ArrayLike) -> "CostSurface":
    """The shape of the cost for this data, and forecasts of descent from w = 0, b = 0."""
    return surface_of(*as_data(X, y))


def surface_of(X: Array, y: Array) -> "CostSurface":
    """Shrink checked data to a few rows that have the same cost for every w and b.

    The errors are [X 1 y] @ [w, b, -1]. QR rotates that table until only its top
    rows are not zero, and a rotation leaves the sum of squared errors as it was.
    """
    ones, tops = np.ones(len(y)), []
    for start in range(0, len(y), ROWS_IN_CACHE):
        rows = slice(start, start + ROWS_IN_CACHE)
        tops.append(np.linalg.qr(np.column_stack([X[rows], ones[rows], y[rows]]), mode="r"))
    table = np.asarray(np.linalg.qr(np.vstack(tops), mode="r")) / math.sqrt(len(y))
    return CostSurface(table[:, :-1], table[:, -1])


class CostSurface:
    """The cost |inputs @ parameters - targets|² / 2, where parameters = [*w, b]."""

    def __init__(self, inputs: Array, targets: Array) -> None:
        self.inputs, self.targets = inputs, targets
        error_axes, stretches, directions = _principal_axes(inputs)
        removable = error_axes.T @ targets
        leftover = targets - error_axes @ removable

        self.best: Array = (removable / stretches) @ directions
        self.w, self.b = self.best[:-1], float(self.best[-1])
        self.start_cost = float(targets @ targets) / 2
        self.min_cost = float(leftover @ leftover) / 2
        self.tolerance = CONVERGED_WITHIN * self.min_cost
        if self.min_cost <= ROUNDING**2 * self.start_cost:
            # An exact fit. No run comes within 1% of zero, so a floor stands in.
            self.min_cost, self.tolerance = 0.0, 1e-12 * self.start_cost

        curvatures, costs = stretches**2, removable**2 / 2
        self._curvatures, self._cost_by_direction = curvatures[costs > 0], costs[costs > 0]
        steepest = float(curvatures.max(initial=0.0))
        self.alpha_limit = 2 / steepest if steepest else math.inf
        self.condition_number = steepest / float(curvatures.min(initial=math.inf))

    def __repr__(self) -> str:
        return (
            f"CostSurface(alpha_limit={self.alpha_limit:.6g}, "
            f"condition_number={self.condition_number:.4g}, min_cost={self.min_cost:.6g})"
        )

    def cost_at(self, parameters: Array) -> Array:
        """The cost of one set of parameters, or of each row of them."""
        errors = parameters @ self.inputs.T - self.targets
        costs: Array = np.einsum("...i,...i", errors, errors) / 2
        return costs

    def through_minimum(self, free: list[int]) -> "CostSurface":
        """The slice in which the `free` parameters move and the rest are held at their best."""
        held = self.best.copy()
        held[free] = 0.0
        return CostSurface(self.inputs[:, free], self.targets - self.inputs @ held)

    def diverges(self, alpha: float) -> bool:
        return alpha >= self.alpha_limit * (1 - ROUNDING)

    def verdict(self, cost: float, alpha: float) -> Verdict:
        if self.diverges(alpha):
            return "diverging"
        if cost - self.min_cost <= self.tolerance:
            return "converged"
        return "oscillating" if alpha > self.alpha_limit / 2 * (1 + ROUNDING) else "slow"

    def cost_after(self, steps: ArrayLike, alpha: float) -> float | Array:
        """The cost after this many steps, without running them. `steps` may be an array."""
        counts, rates = as_steps(steps), self._rates(as_positive(alpha, "alpha"))
        with np.errstate(over="ignore"):
            costs = self.min_cost + self._excess(counts[..., None], rates)
        return costs if counts.ndim else float(costs)

    def steps_to_converge(self, alpha: float) -> float:
        """The first step within 1% of the minimum cost, or infinity if there is none."""
        alpha = as_positive(alpha, "alpha")
        if self.diverges(alpha):
            return math.inf
        rates = self._rates(alpha)
        # Try every doubling at once, then close in by halving.
        done = self._excess(DOUBLINGS[:, None], rates) <= self.tolerance
        if not done.any():
            return math.inf
        enough = int(DOUBLINGS[done.argmax()])
        too_few = enough // 2
        while enough - too_few > 1:
            middle = (too_few + enough) // 2
            if self._excess(float(middle), rates) <= self.tolerance:
                enough = middle
            else:
                too_few = middle
        return enough

    @cached_property
    def steps_at_half_limit(self) -> float:
        return self.steps_to_converge(self.alpha_limit / 2)

    def _rates(self, alpha: float) -> Array:
        """log((1 - αλ)²) by direction. log1p keeps an αλ too small to show beside 1."""
        with np.errstate(over="ignore", divide="ignore"):
            pull = alpha * self._curvatures
            logs = np.log1p(np.where(pull < 1, -pull, pull - 2))
        return 2 * np.clip(logs, -1000, 1000)  # finite, so that 0 steps × rate is 0

    def _excess(self, steps: float | Array, rates: Array) -> Array:
        """The cost above the minimum after so many steps."""
        excess: Array = np.exp(steps * rates).dot(self._cost_by_direction)
        return excess


def _principal_axes(inputs: Array) -> tuple[Array, Array, Array]:
    """The SVD of `inputs`, less any direction in which the cost is flat.

    Flat directions, as from a duplicate column, are found with every column at length
    1, so that a feature in tiny units is not mistaken for one. The SVD then takes the
    longest columns first, which keeps its smallest values accurate.
    """
    lengths = np.linalg.norm(inputs, axis=0)
    basis, sizes, _ = np.linalg.svd(inputs / np.where(lengths, lengths, 1), full_matrices=False)
    basis = basis[:, sizes > ROUNDING * sizes[0]]
    order = np.argsort(-lengths)
    axes, stretches, directions = np.linalg.svd(basis.T @ inputs[:, order], full_matrices=False)
    return basis @ axes, stretches, directions[:, np.argsort(order)]
