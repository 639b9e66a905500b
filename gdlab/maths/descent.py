"""Gradient descent, with the parameters at every step worked out."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from gdlab.inputs.arrays import Array
from gdlab.maths.history import Ending, History
from gdlab.maths.surface import CostSurface

HISTORY_ROWS = 10_000
STEPS_IN_BATCH = 2_000
LONGEST_LEAP = 64  # steps in one product; with many features, squaring is dear
LARGEST = np.finfo(float).max


def take_steps(surface: CostSurface, start: Array, alpha: float, steps: int) -> Array:
    """The parameters at the start and after each step, one to a row.

    With A = surface.inputs, t = surface.targets and p = [*w, b], the textbook step is

        p - alpha * A.T @ (A @ p - t)  =  (I - alpha * A.T @ A) @ p + alpha * A.T @ t

    Only p changes between steps. With a 1 put after p to carry the last term, a step is
    one product with a fixed matrix, and two steps are one product with its square. So
    one product with a power of that matrix moves a whole block of rows on.
    """
    A, t = surface.inputs, surface.targets
    update = np.eye(len(start) + 1)
    update[:-1, :-1] -= alpha * (A.T @ A)
    update[:-1, -1] = alpha * (A.T @ t)

    path = np.empty((steps + 1, len(update)))
    path[0] = np.append(start, 1.0)
    known, leap = 1, 1
    while known <= steps:
        rows = path[known : known + leap]
        rows[:] = path[known - leap :][: len(rows)] @ update.T
        known += leap
        if leap < LONGEST_LEAP:
            leap *= 2
            update = np.fmin(np.fmax(update @ update, -LARGEST), LARGEST)  # or 0 × ∞ would be NaN
    return path[:, :-1]


def descend(
    surface: CostSurface,
    iterations: int,
    alpha: float,
    tol: float | None = None,
    start: Array | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> History:
    """Take the steps in batches, checking and recording between them."""
    wanted = _steps_to_record(iterations)
    parameters, done = surface.origin if start is None else start, 0
    records = []
    while True:
        with np.errstate(over="ignore", invalid="ignore"):
            path = take_steps(surface, parameters, alpha, min(STEPS_IN_BATCH, iterations - done))
            costs = surface.cost_at(path)
            last, ending = _last_step(costs, tol)
        rows = wanted[wanted.searchsorted(done) : wanted.searchsorted(done + last)] - done
        over = ending != "finished" or done + last == iterations
        if over:
            rows = np.append(rows, last)
        if len(rows):
            records.append((done + rows, costs[rows], path[rows]))
        if over:
            steps, costs, path = map(np.concatenate, zip(*records, strict=True))
            return History(steps, costs, path, alpha, ending, surface)
        parameters, done = path[last], done + last
        if on_progress:
            on_progress(done)


def _last_step(costs: Array, tol: float | None) -> tuple[int, Ending]:
    """The last row of a batch that belongs to the run, and why."""
    if tol is not None:
        settled = np.abs(np.diff(costs)) < tol
        if settled.any():
            return int(settled.argmax()) + 1, "tol"
    finite = np.isfinite(costs)
    if not finite.all():
        return max(int(finite.argmin()) - 1, 0), "overflow"
    return len(costs) - 1, "finished"


def _steps_to_record(iterations: int) -> NDArray[np.int64]:
    """Every step of a short run. Of a long one, each early step and ever fewer later."""
    if iterations <= HISTORY_ROWS:
        return np.arange(iterations + 1)
    thinning = np.geomspace(1, iterations, HISTORY_ROWS - 11).astype(np.int64)
    return np.union1d(thinning, tenths(iterations))


def tenths(steps: int) -> NDArray[np.int64]:
    return np.arange(11) * steps // 10
