"""The model y = w × x seen twice: as a line on the data, and as a ball in the bowl."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from gdlab.inputs.arrays import Array
from gdlab.maths.surface import CostSurface
from gdlab.plots.axes import dress, padded, size_in_points
from gdlab.plots.features import scatter
from gdlab.plots.lettering import worded
from gdlab.plots.marks import Dots
from gdlab.plots.names import Names
from gdlab.plots.sheet import HALF, Sheet
from gdlab.plots.style import FADED_PREDICTION, INK, MINIMUM, PREDICTION, SURFACE
from gdlab.plots.trail import Trail
from gdlab.wording.formatting import number

EARLIER_LINES = 10
TANGENT_REACH = 60  # points on each side of the ball
HEADROOM = 1.55  # the bowl is drawn to this many times the distance from w = 0 to its bottom


def reach_of(surface: CostSurface) -> float:
    """From w = 0 to the bottom or, if that is more, to where the cost is 1.5 times its lowest."""
    to_rise = math.sqrt(surface.min_cost / surface.own_curvatures[0])
    return max(abs(float(surface.best[0])), to_rise) or 1.0


class OneWeightView:
    def __init__(
        self, sheet: Sheet, x: Array, y: Array, surface: CostSurface, names: Names
    ) -> None:
        """`surface` has w as its only parameter."""
        self._surface = surface
        left, right = sheet.halves()
        real = self._lay_data(left, x, y, names)
        floor = self._lay_bowl(right)
        self.earlier = [
            Trail(left, leaves=False, color=FADED_PREDICTION) for _ in range(EARLIER_LINES)
        ]
        self.line = Trail(left, leaves=False, color=PREDICTION, linewidth=4, label=worded("line"))
        self.steps = Trail(right, dot_size=7, arrows=True, zorder=2.5, clearance=5, linewidth=1.5)
        self.tangent = Trail(right, leaves=False, color=INK, label=worded("slope"))
        self.ball = Dots(right, "o", 15, color=PREDICTION, label="w")
        self.moving = [*self.earlier, self.line, self.tangent, self.steps, self.ball]
        sheet.key([real, self.line], 0.55 * HALF)
        sheet.key([self.ball, self.tangent, floor], 1.55 * HALF)

    def _lay_data(self, ax: Axes, x: Array, y: Array, names: Names) -> Line2D:
        """The frame holds the origin, about which the line turns."""
        real = scatter(ax, x, y, worded("real"))
        low, high = padded(min(x.min(), 0), max(x.max(), 0), 0.03)
        ax.set(xlim=(low, high), ylim=padded(min(1.3 * y.min(), 0), max(1.3 * y.max(), 0)))
        self._ends = np.array([low, 0, high])
        title = worded("one_weight", target=names.drawn_bare_target(), name=names.drawn_quantity(0))
        dress(ax, names.drawn_feature(0), names.drawn_target(), title)
        return real

    def _lay_bowl(self, ax: Axes) -> Line2D:
        surface = self._surface
        across = surface.best[0] + HEADROOM * reach_of(surface) * np.linspace(-1, 1, 61)
        costs = surface.cost_at(across[:, None])
        ax.plot(across, costs, color=SURFACE, linewidth=2)
        ax.set(xlim=padded(across[0], across[-1]), ylim=(-0.13 * costs.max(), costs.max()))
        dress(ax, "w", worded("cost"), worded("cost_of_each_w"))
        self._per_point = ax.viewLim.size / size_in_points(ax)
        label = worded("minimum_cost", cost=number(surface.min_cost, 3))
        return ax.axhline(surface.min_cost, color=MINIMUM, linestyle="--", label=label)

    def show(self, weights: Array, costs: Array, slope: float) -> None:
        """`weights` and `costs` run from the start to now."""
        *before, now = weights.tolist()
        for line in self.earlier:
            line.follow([], [])
        for line, w in zip(self.earlier, reversed(before), strict=False):
            line.follow(self._ends, w * self._ends)
        self.line.follow(self._ends, now * self._ends)
        walked = len(weights) if before else 0  # a lone start needs no number
        self.steps.follow(weights[:walked], costs[:walked], range(walked))
        self.ball.follow([now], costs[-1:])
        run = TANGENT_REACH / np.hypot(*((1, slope) / self._per_point)) * np.array([-1, 0, 1])
        self.tangent.follow(now + run, costs[-1] + slope * run)
