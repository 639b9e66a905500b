"""Where gradient descent will be after any number of steps, without taking them.

Along each eigenvector of the Hessian, a step multiplies the gap to the minimum by
1 - αλ. Every forecast here is that rule.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdlab.inputs.arrays import Array
from gdlab.maths.spectrum import Spectrum

DOUBLINGS = np.append(0.0, 2.0 ** np.arange(333))  # 0, 1, 2, 4, … 1e100
GRID = np.linspace(0, 1, 129)


class Forecast:
    def __init__(self, spectrum: Spectrum, alpha: float, start: Array) -> None:
        self._spectrum, self._start = spectrum, start
        self._gaps = spectrum.eigenvectors @ start - spectrum.minimum
        # Not always the best parameters: descent never moves in a flat direction.
        self.destination: Array = start - self._gaps @ spectrum.eigenvectors
        with np.errstate(over="ignore", divide="ignore"):
            pull = alpha * spectrum.eigenvalues
            # log |1 - αλ|. log1p keeps an αλ too small to show beside 1.
            logs = np.log1p(np.where(pull < 1, -pull, pull - 2))
        self._logs = np.where(self._gaps == 0, 0, logs.clip(-1000, 1000))  # so 0 × ∞ never arises
        self._overshoots = pull > 1

    def excess_cost(self, steps: ArrayLike) -> Array:
        """The cost above the minimum."""
        with np.errstate(over="ignore"):
            gaps = np.exp(np.multiply.outer(steps, self._logs)) * self._gaps
            excess: Array = np.square(gaps * np.sqrt(self._spectrum.eigenvalues)).sum(axis=-1) / 2
        return excess

    def parameters(self, steps: ArrayLike) -> Array:
        counts = np.asarray(steps, dtype=float)[..., None]
        change = np.expm1(counts * self._logs)
        closed = np.where(self._overshoots & (counts % 2 == 1), 2 + change, -change)
        parameters: Array = self._start - (closed * self._gaps) @ self._spectrum.eigenvectors
        return parameters


def first_step(holds: Callable[[Array], NDArray[np.bool_]]) -> float:
    """The step from which something holds, or infinity. Each round searches a finer grid."""
    steps = DOUBLINGS
    while True:
        failures = np.flatnonzero(~holds(steps))
        if not len(failures):
            return int(steps[0])
        if failures[-1] == len(steps) - 1:
            return math.inf if steps is DOUBLINGS else int(steps[-1])
        too_few, enough = steps[failures[-1]], steps[failures[-1] + 1]
        if enough - too_few <= max(1, np.spacing(enough)):
            return int(enough)
        steps = np.floor(too_few + GRID * (enough - too_few))
