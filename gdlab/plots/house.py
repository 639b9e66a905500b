"""One predicted house among the real sales."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from gdlab.inputs.arrays import Array
from gdlab.plots.features import scatter_panels
from gdlab.plots.names import Names
from gdlab.plots.style import DATA, HOUSE
from gdlab.plots.trail import Trail


class HouseView:
    def __init__(
        self,
        axes: Sequence[Axes],
        X: Array,
        y: Array,
        ranges: dict[int, tuple[float, float]],
        names: Names,
    ) -> None:
        """`ranges` has the columns to draw, each with the lowest and highest value to allow for."""
        self._columns = list(ranges)
        scatter_panels(axes, X, y, self._columns, names)
        margin = 0.2 * (np.ptp(y) or abs(y[0]) or 1.0)
        self._floor, self._ceiling = y.min() - margin, y.max() + margin
        for ax, (low, high) in zip(axes, ranges.values(), strict=True):
            pad = 0.08 * (high - low)
            ax.set(xlim=(low - pad, high + pad), ylim=(self._floor, self._ceiling))
        self.moving = [Trail(ax, color=HOUSE, linewidth=4) for ax in axes]
        self.key = [
            Line2D([], [], color=DATA, marker="o", linestyle="", label="training data"),
            Line2D(
                [], [], color=HOUSE, marker="o", markersize=13, linestyle="", label="prediction"
            ),
        ]

    def show(self, x: Array, prediction: float) -> None:
        heights = [prediction]
        if not self._floor <= prediction <= self._ceiling:
            # Start just inside the frame, so that the trail is seen leaving it.
            inset = 0.15 * (self._ceiling - self._floor)
            heights.insert(0, min(max(prediction, self._floor + inset), self._ceiling - inset))
        for trail, column in zip(self.moving, self._columns, strict=True):
            trail.dot_size = 15 if len(heights) == 1 else 0
            trail.follow([x[column]] * len(heights), heights)
