"""One bar for each parameter: how far it has come toward its best value."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from gdlab.inputs.arrays import Array
from gdlab.maths.surface import CostSurface
from gdlab.plots.axes import dress, mark
from gdlab.plots.lettering import as_typed, fitted, worded
from gdlab.plots.marks import Bars
from gdlab.plots.names import Names
from gdlab.plots.sheet import BELOW, HALF, RIGHT, Sheet
from gdlab.plots.style import INK, MINIMUM, SMALL_TEXT_SIZE, SURFACE, TEXT_SIZE
from gdlab.wording.language import say

NAME_ROOM = 136  # points left of the panel
MOST_BARS = 9
FAR_OUT = 1000  # times the best value


def with_bars(surface: CostSurface) -> list[int]:
    """Of [*w, b]: b, the one that moves first, and those that matter most to the predictions."""
    influence = np.append(np.abs(surface.w) * surface.feature_sigmas, np.inf)
    influence[surface.steepest_parameter] = np.inf
    return sorted(np.argsort(-influence, kind="stable")[:MOST_BARS].tolist())


def notes_on_bars(surfaces: list[CostSurface]) -> str:
    """What a reader must know of the bars, which are chosen for the first surface."""
    shown, count = with_bars(surfaces[0]), len(surfaces[0].origin)
    notes = [say("explorer.some_bars", shown=len(shown), count=count)] if len(shown) < count else []
    if any(_is_near_zero(surface)[shown].any() for surface in surfaces):
        notes.append(say("explorer.near_zero"))
    return " ".join(notes)


def _is_near_zero(surface: CostSurface) -> NDArray[np.bool_]:
    """For each parameter, whether its best value is too small to take a share of."""
    return np.abs(surface.best) < surface.negligible


def bars_panel(sheet: Sheet, left: float, top: float) -> Axes:
    """In the half that starts at `left`, with room for the names and the percentages."""
    return sheet.panel(left + NAME_ROOM, left + HALF - RIGHT - Bars.LABELS, BELOW, top)


class ProgressView:
    def __init__(self, ax: Axes, names: Names, shown: list[int], title: str = "") -> None:
        self._shown = shown
        ax.set(xlim=(-110, 220), ylim=(len(shown) - 0.5, -0.5))
        dress(ax, worded("share"), None)
        ax.set_title(title, y=1.0, pad=9, size=TEXT_SIZE, color=INK, **as_typed(title))
        mark(ax.xaxis, [0, 100], ["0", "100%"])
        labels = [fitted(names.drawn_briefly(j), NAME_ROOM - 16, SMALL_TEXT_SIZE) for j in shown]
        mark(ax.yaxis, range(len(shown)), labels)
        ax.yaxis.set_tick_params(pad=8)
        for tick in ax.get_yticklabels():
            tick.update(as_typed(tick.get_text()))
        ax.spines["left"].set_visible(False)
        ax.axvline(0, color=SURFACE, linewidth=1)
        ax.axvline(100, color=MINIMUM, linestyle="--", linewidth=2)
        self.bars = Bars(ax)

    def show(self, surface: CostSurface, parameters: Array) -> None:
        with np.errstate(over="ignore"):
            progress = surface.progress(parameters, surface.best).clip(-FAR_OUT, FAR_OUT)
        self.bars.follow(100 * progress[self._shown], range(len(self._shown)))
        self.bars.starred = _is_near_zero(surface)[self._shown].tolist()
