"""A run from zero at chosen steps: really run as far as is quick, and forecast beyond."""

from gdlab.inputs.arrays import Array
from gdlab.maths.descent import take_steps
from gdlab.maths.surface import CostSurface

REAL_STEPS = 1_000
EVERY_STEP = 20  # so that a zigzag is seen as one
ROUND_NUMBERS = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
LAST_STEP = 1e100


def stops(last: float, *landmarks: float) -> list[float]:
    """Every early step, then round ones that grow tenfold every ten, as far as `last`."""
    last = min(max(last, EVERY_STEP), LAST_STEP)
    later = (float(f"{first}e{power}") for power in range(100) for first in ROUND_NUMBERS)
    return sorted(step for step in {*range(EVERY_STEP), *later, *landmarks, last} if step <= last)


class Training:
    def __init__(self, surface: CostSurface, alpha: float, rows: Array) -> None:
        """`rows` are the examples whose predictions are wanted."""
        self.surface, self.alpha, self._rows = surface, alpha, rows
        self.converges = surface.steps_to_converge(alpha)
        self.arrives = surface.steps_to_arrive(alpha)
        self._run = take_steps(surface, surface.origin, alpha, REAL_STEPS)
        self._forecast = surface.forecast(alpha)

    def parameters(self, step: float) -> Array:
        return self._run[int(step)] if step <= REAL_STEPS else self._forecast.parameters(step)

    def predictions(self, step: float) -> Array:
        parameters = self.parameters(step)
        predictions: Array = self._rows @ parameters[:-1] + parameters[-1]
        return predictions
