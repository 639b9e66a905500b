"""Each parameter's own bowl on one common scale, before and after z-scores."""

import math
from collections.abc import Iterable

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array
from gdlab.maths.surface import surface_of
from gdlab.plots.axes import dress, mark
from gdlab.plots.lettering import as_typed, fitted, worded
from gdlab.plots.names import named_data
from gdlab.plots.sheet import LINE, RIGHT, WIDTH, Sheet, new_sheet
from gdlab.plots.style import INK, SMALL_TEXT_SIZE, SURFACE, TEXT_SIZE
from gdlab.plots.trail import Trail
from gdlab.wording.formatting import number

STEPS = 5
PULL = 0.5  # αλ in the sharpest bowl, so that its steps can be told apart
MOST_WEIGHTS = 4
ROW_HEIGHT = 236
MARGIN, GAP = 44, 14
# The units are those in which a bowl of λ = 1 starts 1 from its bottom, at a height of 1.
REACH, TOP = 1.3, 1.45


def plot_bowls(X: ArrayLike, y: ArrayLike, feature_names: Iterable[str] | None = None) -> None:
    """Draw the cost as each parameter moves alone, with a few steps at one α: raw, and z-scored."""
    X, y, names = named_data(X, y, feature_names)
    raw = surface_of(X, y)
    shown = _from_sharpest_to_flattest(raw.own_curvatures)
    note = worded("bowls_across")
    if len(shown) <= X.shape[1]:
        note += worded("some_bowls", shown=len(shown) - 1, count=X.shape[1])
    sheet = new_sheet(2 * ROW_HEIGHT + LINE)
    stride = (WIDTH - MARGIN - RIGHT + GAP) / len(shown)
    for floor, title, surface in ((ROW_HEIGHT, "before", raw), (0, "zscored", raw.zscored())):
        alpha = PULL / surface.own_curvatures.max()
        heading = worded("bowl_steps", run=worded(title, alpha=number(alpha, 2)), steps=STEPS)
        _write(sheet, heading, MARGIN, floor + ROW_HEIGHT - 20)
        for place, j in enumerate(shown):
            left = MARGIN + place * stride
            ax = sheet.panel(left, left + stride - GAP, floor + 40, floor + ROW_HEIGHT - 76)
            name = fitted(names.drawn_briefly(j), stride - GAP, SMALL_TEXT_SIZE)
            _draw_bowl(ax, name, float(surface.own_curvatures[j]), alpha)
            ax.set_ylabel("" if place else worded("cost"), **as_typed(worded("cost")))
    sheet.heading(note)
    plt.show()


def _from_sharpest_to_flattest(curvatures: Array) -> list[int]:
    """Weights that span the range of bowls, in the order of their columns, and then b."""
    bias = len(curvatures) - 1
    ranks = np.linspace(0, bias - 1, MOST_WEIGHTS).round().astype(int)
    return [*np.unique(np.argsort(curvatures[:bias])[ranks]).tolist(), bias]


def _write(sheet: Sheet, text: str, x: float, y: float) -> None:
    style = {"size": TEXT_SIZE, "color": INK, "weight": "bold", **as_typed(text)}
    sheet.text(x / WIDTH, y / sheet.height, text, **style)


def _draw_bowl(ax: Axes, name: str, curvature: float, alpha: float) -> None:
    """The ball starts at the same height in every bowl that rises so far within the frame."""
    start = 1 / math.sqrt(max(curvature, 1))
    gaps = -start * (1 - alpha * curvature) ** np.arange(STEPS + 1)
    across = np.linspace(-1, 1, 61) * REACH * start
    ax.set(xlim=(-REACH, REACH), ylim=(-0.08, TOP))
    ax.plot(across, curvature * across**2, color=SURFACE, linewidth=2)
    Trail(ax, dot_size=9, linewidth=1.5).follow(gaps, curvature * gaps**2)
    closed = -math.expm1(STEPS * math.log1p(-alpha * curvature))
    share = number(round(100 * closed, 1), 2) if closed >= 0.001 else "<0.1"
    dress(ax, worded("closed", share=share), None)
    mark(ax.xaxis, [], [])
    ax.xaxis.set_label_coords(0.5, -0.06)
    ax.xaxis.label.set_fontsize(SMALL_TEXT_SIZE)
    title = f"{name}\nλ = {number(curvature, 2)}"
    ax.set_title(title, y=1.0, size=SMALL_TEXT_SIZE, color=INK, **as_typed(title))
