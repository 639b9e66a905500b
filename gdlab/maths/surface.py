"""The cost as a bowl: its minimum, its stability limit, and when a run has got there."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdlab.inputs.arrays import Array, as_data, as_positive, as_steps
from gdlab.maths.forecast import Forecast, first_step
from gdlab.maths.spectrum import ROUNDING, Spectrum, spectrum_of

WITHIN = 0.01
ROWS_IN_CACHE = 16_384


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
        tops.append(_triangle(X[rows], ones[rows], y[rows]))
    table = tops[0] if len(tops) == 1 else _triangle(np.vstack(tops))
    return CostSurface(table / math.sqrt(len(y)))


def _triangle(*columns: Array) -> Array:
    return np.asarray(np.linalg.qr(np.column_stack(columns), mode="r"))


class CostSurface:
    """The cost |inputs @ parameters - targets|² / 2, where parameters = [*w, b]."""

    def __init__(self, table: Array) -> None:
        self.inputs, self.targets = table[:, :-1], table[:, -1]
        self.origin = np.zeros(self.inputs.shape[1])
        self.start_cost = float(self.targets @ self.targets) / 2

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

    # The shape

    @cached_property
    def spectrum(self) -> Spectrum:
        return spectrum_of(self.inputs, self.targets)

    @cached_property
    def best(self) -> Array:
        return self.spectrum.minimum @ self.spectrum.eigenvectors

    @property
    def w(self) -> Array:
        return self.best[:-1]

    @property
    def b(self) -> float:
        return float(self.best[-1])

    @property
    def min_cost(self) -> float:
        return self.spectrum.min_cost

    @cached_property
    def alpha_limit(self) -> float:
        steepest = float(self.spectrum.eigenvalues.max(initial=0.0))
        return 2 / steepest if steepest else math.inf

    @property
    def condition_number(self) -> float:
        steepest, flattest = self.spectrum.eigenvalues[[0, -1]].tolist()
        return steepest / flattest if flattest else math.inf

    @property
    def own_curvatures(self) -> Array:
        """The λ of each parameter's own bowl: the mean of its feature's squares, and 1 for b."""
        curvatures: Array = np.square(self.inputs).sum(axis=0)
        return curvatures

    @cached_property
    def steepest_parameter(self) -> int:
        """The one of [*w, b] that has the largest share in the steepest direction."""
        return int(np.abs(self.spectrum.eigenvectors[0]).argmax())

    def through_minimum(self, free: list[int]) -> "CostSurface":
        """The slice in which the `free` parameters move and the rest are held at their best."""
        held = self.best.copy()
        held[free] = 0.0
        return CostSurface(np.c_[self.inputs[:, free], self.targets - self.inputs @ held])

    def without(self, parameter: int) -> "CostSurface":
        """The slice in which one parameter is held at 0."""
        return CostSurface(np.c_[np.delete(self.inputs, parameter, axis=1), self.targets])

    @property
    def feature_sigmas(self) -> Array:
        return self._centred(self.inputs[:, :-1])[1]

    def zscored(self) -> "CostSurface":
        """The surface that the same data would have with z-scored features."""
        centred, sigmas = self._centred(self.inputs[:, :-1])
        features = centred / np.where(sigmas, sigmas, np.inf)
        return CostSurface(np.c_[features, self.inputs[:, -1], self.targets])

    def _centred(self, columns: Array) -> tuple[Array, Array]:
        """The columns less their means, and their σ, which is 0 for a constant one."""
        ones = self.inputs[:, -1]
        centred = columns - np.outer(ones, ones @ columns)
        sigmas = np.linalg.norm(centred, axis=0)
        return centred, sigmas * (sigmas > ROUNDING * np.linalg.norm(columns, axis=0))

    # Getting there

    def diverges(self, alpha: float) -> bool:
        return alpha >= self.alpha_limit * (1 - ROUNDING)

    def overshoots(self, alpha: float) -> bool:
        return alpha > self.alpha_limit / 2 * (1 + ROUNDING)

    @cached_property
    def tolerance(self) -> float:
        """A cost this near the minimum has converged: within 1% of it, and 99% of the way."""
        if not self.min_cost:  # no run comes within 1% of zero, so a floor stands in
            return 1e-12 * self.start_cost
        fall = self.start_cost - self.min_cost
        return max(WITHIN * min(self.min_cost, fall), 1e-12 * self.min_cost)

    @cached_property
    def negligible(self) -> Array:
        """For each parameter, the size at which it moves predictions by 1% of the target's σ."""
        table = np.column_stack([self.inputs, self.targets])
        sigmas, lengths = self._centred(table)[1], np.linalg.norm(table, axis=0)
        sizes = np.where(sigmas, sigmas, np.where(lengths, lengths, 1))
        negligible: Array = WITHIN * sizes[-1] / sizes[:-1]
        return negligible

    def progress(self, parameters: Array, destination: Array) -> Array:
        """Each parameter as a share of its final value, so that 1 means there.

        A share of nearly zero means nothing, so a negligible size stands in for it.
        """
        yardstick = np.copysign(np.maximum(np.abs(destination), self.negligible), destination)
        progress: Array = 1 + (parameters - destination) / yardstick
        return progress

    def forecast(self, alpha: float, start: Array | None = None) -> Forecast:
        return Forecast(self.spectrum, alpha, self.origin if start is None else start)

    def cost_after(self, steps: ArrayLike, alpha: float) -> float | Array:
        """The cost after this many steps, without running them. `steps` may be an array."""
        counts = as_steps(steps)
        costs = self.min_cost + self.forecast(as_positive(alpha, "alpha")).excess_cost(counts)
        return costs if counts.ndim else float(costs)

    def steps_to_converge(self, alpha: float, start: Array | None = None) -> float:
        """The first step at which the cost has converged, or infinity if there is none."""
        if self.diverges(alpha := as_positive(alpha, "alpha")):
            return math.inf
        forecast = self.forecast(alpha, start)
        return first_step(lambda steps: forecast.excess_cost(steps) <= self.tolerance)

    def steps_to_arrive(self, alpha: float, start: Array | None = None) -> float:
        """The same, with every parameter within 1% of its final value too."""
        if self.diverges(alpha):
            return math.inf
        forecast = self.forecast(alpha, start)

        def has_arrived(steps: Array) -> NDArray[np.bool_]:
            progress = self.progress(forecast.parameters(steps), forecast.destination)
            settled = forecast.excess_cost(steps) <= self.tolerance
            return np.asarray(settled & (np.abs(progress - 1) <= WITHIN).all(axis=-1))

        return first_step(has_arrived)
