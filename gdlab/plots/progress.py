"""One bar for each parameter: how far it has come toward its best value."""

import math

import numpy as np
from matplotlib.axes import Axes

from gdlab.inputs.arrays import Array
from gdlab.plots.axes import dress, mark, size_in_points
from gdlab.plots.lettering import as_typed, shortened, worded
from gdlab.plots.marks import Bars
from gdlab.plots.names import Names
from gdlab.plots.style import MINIMUM, SMALL_TEXT_SIZE, SURFACE

NAME_ROOM = 136  # points left of the panel
LONGEST_NAME = 16


class ProgressView:
    def __init__(self, ax: Axes, names: Names, near_zero: list[int]) -> None:
        """The parameters in `near_zero` are starred."""
        labels = [*map(names.drawn_feature, range(len(names.features))), "b"]
        self._rows = np.arange(len(labels))
        ax.set(xlim=(-110, 220), ylim=(len(labels) - 0.5, -0.5))
        dress(ax, worded("share"), None)
        mark(ax.xaxis, [0, 100], ["0", "100%"])
        height = size_in_points(ax)[1]
        named = self._rows[:: -math.ceil(len(labels) * SMALL_TEXT_SIZE / height)].tolist()
        shown = [shortened(labels[j] + "*" * (j in near_zero), LONGEST_NAME) for j in named]
        mark(ax.yaxis, named, shown)
        for tick in ax.get_yticklabels():
            tick.update(as_typed(tick.get_text()))
        ax.spines["left"].set_visible(False)
        ax.axvline(0, color=SURFACE, linewidth=1)
        ax.axvline(100, color=MINIMUM, linestyle="--", linewidth=2)
        self.bars = Bars(ax)

    def show(self, progress: Array) -> None:
        self.bars.follow(100 * progress, self._rows)
