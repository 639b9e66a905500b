"""A run seen twice: its cost against iteration, and its steps in the bowl along w[0]."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array
from gdlab.maths.descent import History, as_history
from gdlab.maths.surface import CostSurface, surface_of
from gdlab.plots.names import Names, named_data
from gdlab.plots.style import MINIMUM, PINNED, SURFACE, dress, heading, legend, new_figure
from gdlab.plots.trail import Trail
from gdlab.wording.formatting import number
from gdlab.wording.language import fault

TALLEST_FRAME = 30  # times the starting cost; above that the first steps would be unreadable


def plot_cost_i_w(X: ArrayLike, y: ArrayLike, hist: History) -> None:
    """Draw a run's cost against iteration, and its steps against w[0]."""
    X, y, names = named_data(X, y)
    surface = surface_of(X, y)
    _check_same_data(surface, as_history(hist))
    figure = new_figure(4.2)
    highest = min(hist.cost.max(), TALLEST_FRAME * surface.start_cost)
    left, right = figure.subplots(1, 2, sharey=True)
    view = BowlView(left, right, surface, names, hist.iteration[-1], 1.12 * highest, hist)
    view.show(hist, hist.parameters[-1])
    outcome = f"cost {number(hist.cost[-1])} at step {hist.iteration[-1]:,}"
    heading(figure, f"α = {number(hist.alpha)}: {hist.verdict}, with {outcome}")
    legend(figure, handles=view.key, loc="outside lower center", ncols=3)
    plt.show()


def _check_same_data(surface: CostSurface, hist: History) -> None:
    if hist.parameters.shape[1] != len(surface.best) or not np.allclose(
        surface.cost_at(hist.parameters[:2]), hist.cost[:2], 1e-6, 1e-9 * surface.start_cost
    ):
        raise fault("inputs.other_data")


class BowlView:
    def __init__(
        self,
        left: Axes,
        right: Axes,
        surface: CostSurface,
        names: Names,
        steps: int,
        top: float,
        covering: History | None = None,
    ) -> None:
        """The frame reaches `steps` and the cost `top`, and holds the steps of `covering`."""
        self._surface, top = surface, top or 1.0
        low, high = _window(surface, top, covering)
        self._across = np.linspace(low, high, 61)
        left.set(xlim=(0, 1.03 * max(steps, 1)), ylim=(-0.04 * top, top))
        right.set(xlim=(low, high), ylim=left.get_ylim())
        dress(left, "iteration", "cost J", "Cost against iteration")
        dress(right, names.drawn_parameter(0), "", "Cost against w[0]")
        left.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
        for ax in (left, right):
            label = f"minimum, {number(surface.min_cost)}"
            floor = ax.axhline(surface.min_cost, color=MINIMUM, linestyle="--", label=label)

        self._bowl = Trail(
            right, leaves=False, color=SURFACE, label="bowl, other parameters at their last values"
        )
        self._pinned = [Trail(ax, color=PINNED, linestyle="--") for ax in (left, right)]
        self._curve = Trail(left, dot_size=6)
        self._steps = Trail(right, dot_size=6, arrows=True, linewidth=1.5, label="steps of the run")
        self.moving = [self._bowl, *self._pinned, self._curve, self._steps]
        self.key = [self._steps, floor, self._bowl]

    def show(self, hist: History, held: Array, pinned: History | None = None) -> None:
        """The bowl is the cost along w[0], with the other parameters as in `held`."""
        self._curve.follow(hist.iteration, hist.cost)
        self._steps.follow(hist.w[:, 0], hist.cost, hist.iteration)
        self._bowl.follow(self._across, self._cost_along_w0(held))
        costs: ArrayLike = pinned.cost if pinned else []
        self._pinned[0].follow(pinned.iteration if pinned else [], costs)
        self._pinned[1].follow(pinned.w[:, 0] if pinned else [], costs)

    def _cost_along_w0(self, parameters: Array) -> Array:
        trials = np.tile(parameters, (len(self._across), 1))
        trials[:, 0] = self._across
        with np.errstate(over="ignore"):
            return self._surface.cost_at(trials)


def _window(surface: CostSurface, top: float, covering: History | None) -> tuple[float, float]:
    """A range of w[0] in which the bowl rises to `top` on both sides."""
    column = surface.inputs[:, 0]
    curvature = float(column @ column)
    if not curvature:
        return -1.0, 1.0
    bottom = float(column @ surface.targets) / curvature
    reach = np.sqrt(2 * top / curvature)
    if covering:
        reach = max(reach, np.abs(covering.w[covering.cost <= top, 0] - bottom).max())
    return bottom - 1.15 * reach, bottom + 1.15 * reach
