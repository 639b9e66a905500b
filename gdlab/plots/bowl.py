"""A run seen twice: its cost against iteration, and its steps in the bowl.

The bowl is drawn along the parameter that dominates the steepest direction, since
that is the one that zigzags.
"""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array
from gdlab.maths.history import History, Steps, as_steps_on
from gdlab.maths.surface import CostSurface, surface_of
from gdlab.plots.axes import dress
from gdlab.plots.lettering import worded
from gdlab.plots.names import Names, named_data
from gdlab.plots.sheet import HALF, Sheet, new_sheet
from gdlab.plots.style import MINIMUM, PINNED, SURFACE
from gdlab.plots.trail import Trail
from gdlab.runs.report import parameter_name
from gdlab.wording.formatting import number

TALLEST_FRAME = 30  # times the starting cost; above that the first steps would be unreadable
FIRST_JUMPS = 4
HIGHEST_COST = 1e250


def plot_cost_i_w(
    X: ArrayLike, y: ArrayLike, hist: History | Sequence[tuple[ArrayLike, float]]
) -> None:
    """Draw a run's cost against iteration, and its steps in the bowl.

    `hist` comes from run_gradient_descent, or is your own list of (w, b).
    """
    X, y, names = named_data(X, y)
    surface = surface_of(X, y)
    run = as_steps_on(surface, hist)
    sheet = new_sheet(370)
    tallest = TALLEST_FRAME * max(run.cost[0], surface.start_cost)
    first = run.cost[: FIRST_JUMPS + 1]
    explodes = first.max() > tallest and first.min() > 0
    top = min(first.max() if explodes else min(run.cost.max(), tallest), HIGHEST_COST)
    view = BowlView(sheet, surface, names, 1.12 * top, run, logarithmic=explodes)
    view.reach_step(min(run.iteration[-1], FIRST_JUMPS + 1) if explodes else run.iteration[-1])
    view.show(run)
    outcome = {"cost": number(run.cost[-1]), "step": f"{run.iteration[-1]:,}"}
    if isinstance(hist, History):
        sheet.heading(
            worded("run", alpha=number(hist.alpha), verdict=worded(hist.verdict), **outcome)
        )
    else:
        sheet.heading(worded("own_run", **outcome))
    plt.show()


class BowlView:
    def __init__(
        self,
        sheet: Sheet,
        surface: CostSurface,
        names: Names,
        top: float,
        covering: Steps | None = None,
        logarithmic: bool = False,
    ) -> None:
        """The frame reaches the cost `top`, and holds the steps of `covering` below that."""
        self._surface, self._top, self._logarithmic = surface, top or 1.0, logarithmic
        self._drawn = drawn = surface.steepest_parameter
        self.left, right = sheet.halves(headed=covering is not None)
        low, high = self._window(covering)
        self._scale = worded("log_scale") if logarithmic else ""
        if covering and logarithmic:
            self._lay_logarithmic(right, covering, max(-low, high))
        else:
            right.set(xlim=(low, high), ylim=(-0.04 * self._top, self._top))
        self.left.set(yscale=right.get_yscale(), ylim=right.get_ylim())
        scale = right.xaxis.get_transform()
        first, last = scale.transform(np.array(right.get_xlim()))
        self._across = scale.inverted().transform(
            np.linspace(first, last, 201 if logarithmic else 41)
        )
        title = worded("against_parameter", name=parameter_name(drawn, surface))
        dress(
            right, names.drawn_parameter(drawn) + self._scale, worded("cost") + self._scale, title
        )
        for ax in (self.left, right):
            label = worded("minimum_cost", cost=number(surface.min_cost))
            floor = ax.axhline(surface.min_cost, color=MINIMUM, linestyle="--", label=label)

        self._bowl = Trail(right, leaves=False, color=SURFACE, label=worded("bowl"))
        self._pinned = [Trail(ax, color=PINNED, linestyle="--") for ax in (self.left, right)]
        self._curve = Trail(self.left, dot_size=7, label=worded("steps"))
        self._steps = Trail(right, dot_size=7, arrows=True, linewidth=1.5)
        self.moving = [self._bowl, *self._pinned, self._curve, self._steps]
        sheet.key([self._curve, floor], 0.55 * HALF)
        sheet.key([self._bowl], 1.55 * HALF)

    def reach_step(self, step: int) -> None:
        self.left.set_xlim(0, 1.03 * max(step, 3))
        dress(self.left, worded("iteration"), worded("cost") + self._scale, worded("against_step"))

    def show(self, run: Steps, pinned: Steps | None = None) -> None:
        self._curve.follow(run.iteration, run.cost)
        self._steps.follow(run.parameters[:, self._drawn], run.cost, run.iteration)
        # A run far out of the frame would take its bowl with it, so hold the last step in view.
        in_view = np.flatnonzero(run.cost <= self._top)
        held = run.parameters[0 if self._logarithmic or not len(in_view) else in_view[-1]]
        self._bowl.follow(self._across, self._cost_across(held))
        costs: ArrayLike = pinned.cost if pinned else []
        self._pinned[0].follow(pinned.iteration if pinned else [], costs)
        self._pinned[1].follow(pinned.parameters[:, self._drawn] if pinned else [], costs)

    def _cost_across(self, parameters: Array) -> Array:
        trials = np.repeat(parameters[None], len(self._across), axis=0)
        trials[:, self._drawn] = self._across
        with np.errstate(over="ignore"):
            return self._surface.cost_at(trials)

    def _window(self, covering: Steps | None) -> tuple[float, float]:
        """A range in which the bowl rises to the top of the frame on both sides."""
        column = self._surface.inputs[:, self._drawn]
        curvature = float(column @ column)
        bottom = float(column @ self._surface.targets) / curvature
        reach = np.sqrt(2 * self._top) / np.sqrt(curvature)
        if covering:
            seen = covering.parameters[covering.cost <= self._top, self._drawn]
            reach = np.abs(seen - bottom).max(initial=reach)
        return bottom - 1.15 * reach, bottom + 1.15 * reach

    def _lay_logarithmic(self, ax: Axes, run: Steps, reach: float) -> None:
        """For jumps that each dwarf the last."""
        floor = min(run.cost[0], self._surface.min_cost or run.cost[0])
        headroom = (self._top / floor) ** 0.08
        width = np.sqrt(2 * run.cost[0]) / np.linalg.norm(self._surface.inputs[:, self._drawn])
        ax.set_xscale("symlog", linthresh=width)
        ax.set(yscale="log", ylim=(floor / headroom, self._top * headroom))
        ax.set_xlim(-reach * headroom, reach * headroom)
