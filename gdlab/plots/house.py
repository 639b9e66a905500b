"""One predicted house among the real sales."""

from matplotlib.lines import Line2D

from gdlab.inputs.arrays import Array
from gdlab.plots.axes import dress, padded
from gdlab.plots.features import scatter
from gdlab.plots.lettering import worded
from gdlab.plots.names import Names
from gdlab.plots.sheet import BELOW, HALF, LINE, Sheet
from gdlab.plots.style import PREDICTION
from gdlab.plots.trail import Trail


class HouseView:
    def __init__(
        self, sheet: Sheet, X: Array, y: Array, ranges: dict[int, tuple[float, float]], names: Names
    ) -> None:
        """`ranges` has the columns to draw, each with the lowest and highest value to allow for."""
        self._ranges = ranges
        self._floor, self._ceiling = padded(y.min(), y.max(), 0.2)
        panels = sheet.panels(len(ranges), BELOW + LINE, sheet.height - 8)
        for (ax, has_scale), (j, span) in zip(panels, ranges.items(), strict=True):
            real = scatter(ax, X[:, j], y, worded("real"))
            ax.set(xlim=padded(*span, 0.08), ylim=(self._floor, self._ceiling))
            dress(ax, names.drawn_feature(j), names.drawn_target() if has_scale else None)
        self.moving = [Trail(ax, color=PREDICTION, linewidth=4) for ax, _ in panels]
        dot = Line2D([], [], color=PREDICTION, marker="o", markersize=13, linestyle="")
        dot.set_label(worded("predicted"))
        sheet.key([real, dot], HALF / 2)

    def show(self, x: Array, prediction: float) -> None:
        for trail, (j, (low, high)) in zip(self.moving, self._ranges.items(), strict=True):
            inset = 0.15 * (self._ceiling - self._floor)
            if self._floor <= prediction <= self._ceiling and low <= x[j] <= high:
                trail.dot_size = 16
                trail.follow([x[j]], [prediction])
            else:  # start inside the frame, so that the trail is seen leaving it
                trail.dot_size = 0
                height = min(max(prediction, self._floor + inset), self._ceiling - inset)
                trail.follow([min(max(x[j], low), high), x[j]], [height, prediction])
