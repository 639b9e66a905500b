"""The model on the data: its predictions over the real values."""

import math
from collections.abc import Iterable

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_bias, as_per_feature
from gdlab.plots.axes import dress, padded
from gdlab.plots.features import by_strength, correlations, sample, scatter, what_is_shown
from gdlab.plots.lettering import worded
from gdlab.plots.marks import Squares
from gdlab.plots.names import Names, named_data
from gdlab.plots.sheet import BELOW, LINE, new_sheet
from gdlab.plots.style import PREDICTION, SURFACE
from gdlab.wording.formatting import number
from gdlab.wording.language import fault

FARTHEST = 1e150  # of a prediction; its square must not overflow


def plot_fit(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike,
    b: ArrayLike,
    feature_names: Iterable[str] | None = None,
    *,
    target_name: str | None = None,
) -> None:
    """Draw the predictions X @ w + b over y, against the feature most correlated with y."""
    X, y, names = named_data(X, y, feature_names, target_name)
    with np.errstate(over="ignore", invalid="ignore"):
        predictions = X @ as_per_feature(w, "w", X.shape[1]) + as_bias(b)
    if not np.abs(predictions).max() < FARTHEST:
        raise fault("inputs.too_far")
    rows, column = sample(len(y)), by_strength(correlations(X, y))[0]
    x, real, predicted = X[rows, column], y[rows], predictions[rows]
    note = what_is_shown(len(y), len(rows))
    sheet = new_sheet(340)
    ((ax, _),) = sheet.panels(1, BELOW + LINE, sheet.height - LINE * (1 + bool(note)))
    cost = float(np.mean((predictions - y) ** 2)) / 2
    title = worded("fit", miss=names.amount(typical_miss(cost)), cost=number(cost))
    view = FitView(ax, x, real, predicted, names.drawn_feature(column), names, title)
    view.show(predicted)
    gaps = np.full_like(x, np.nan)
    sticks = np.c_[x, x, gaps].ravel(), np.c_[real, predicted, gaps].ravel()
    (errors,) = ax.plot(*sticks, color=SURFACE, linewidth=0.7, zorder=1, label=worded("error"))
    sheet.heading(note)
    sheet.key([*view.key, errors])
    plt.show()


def typical_miss(cost: float) -> float:
    """The root mean squared error."""
    return math.sqrt(2 * cost)


class FitView:
    def __init__(
        self,
        ax: Axes,
        x: Array,
        y: Array,
        covering: Array,
        xlabel: str,
        names: Names,
        title: str = "",
    ) -> None:
        """The frame holds `y`, and the predictions in `covering`."""
        self._x = x
        real = scatter(ax, x, y, worded("real"))
        ax.set_ylim(padded(min(y.min(), covering.min()), max(y.max(), covering.max())))
        dress(ax, xlabel, names.drawn_target(), title)
        self.predicted = Squares(ax, color=PREDICTION, label=worded("predicted"))
        self.key = [real, self.predicted]

    def show(self, predictions: Array) -> None:
        self.predicted.follow(self._x, predictions)
