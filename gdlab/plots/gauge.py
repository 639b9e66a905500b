"""A strip that shows where α stands against the stability limit."""

from matplotlib.axes import Axes
from matplotlib.ticker import FixedLocator, FuncFormatter

from gdlab.plots.style import INK, OVERSHOOT, SMALL_TEXT_SIZE, SURFACE, UNSTABLE, dress
from gdlab.plots.trail import Trail
from gdlab.wording.formatting import number


class GaugeView:
    def __init__(self, ax: Axes, limit: float, low: float, high: float) -> None:
        self._low, self._high = low, high
        ax.set(xscale="log", xlim=(low, high), ylim=(0, 1))
        dress(ax, ylabel="α")
        ax.yaxis.label.set(rotation=0, verticalalignment="center", horizontalalignment="right")
        ax.set_yticks([])
        ax.spines[:].set_visible(False)
        marks = {
            low: number(low),
            limit / 2: "half the limit",
            limit: f"limit {number(limit, 3)}",
        }
        ax.xaxis.set_major_locator(FixedLocator(list(marks)))
        ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: marks.get(value, "")))
        for start, end, colour, words in (
            (low, limit / 2, SURFACE, "no overshoot"),
            (limit / 2, limit, OVERSHOOT, "zigzags"),
            (limit, high, UNSTABLE, "diverges"),
        ):
            ax.axvspan(start, end, color=colour, alpha=0.4, linewidth=0)
            middle = start * (end / start) ** 0.5
            ax.text(middle, 0.45, words, size=SMALL_TEXT_SIZE, color=INK, ha="center", va="center")
        self._needle = Trail(ax, linewidth=4)
        self.moving = [self._needle]

    def show(self, alpha: float) -> None:
        spot = min(max(alpha, self._low), self._high)
        if spot == alpha:
            self._needle.follow([spot, spot], [0, 1])
        else:
            self._needle.follow([spot, alpha], [0.5, 0.5])
