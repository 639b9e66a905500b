"""How well a model fits: its line on the data, or with several features, predicted against real."""

import math
from collections.abc import Iterable, Mapping

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_bias, as_parameters, as_per_feature
from gdlab.plots.axes import dress, padded
from gdlab.plots.features import sample, scatter, what_is_shown
from gdlab.plots.lettering import drawable, shortened, worded
from gdlab.plots.marks import Dots, Mark
from gdlab.plots.names import Names, named_data
from gdlab.plots.sheet import BELOW, HALF, LEFT, LINE, RIGHT, new_sheet
from gdlab.plots.style import DATA, MINIMUM, PREDICTION, UNSTABLE
from gdlab.wording.formatting import number, rounded
from gdlab.wording.language import fault

FARTHEST = 1e150  # of a prediction; its square must not overflow
ROW_HEIGHT = 380
MOST_FITS = 6
LONGEST_LABEL = 20
FAR_MISS = 0.75  # times the target's σ, which is what always guessing the average misses by


def plot_fit(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike,
    b: ArrayLike,
    feature_names: Iterable[str] | None = None,
    *,
    target_name: str | None = None,
) -> None:
    """Draw the predictions X @ w + b against y or, with one feature, on top of the data."""
    X, y, names = named_data(X, y, feature_names, target_name)
    _draw(X, y, names, [("", np.append(as_per_feature(w, "w", X.shape[1]), as_bias(b)))])


def plot_fits(
    X: ArrayLike,
    y: ArrayLike,
    fits: Mapping[str, tuple[ArrayLike, float]],
    feature_names: Iterable[str] | None = None,
    *,
    target_name: str | None = None,
) -> None:
    """Draw each model of {label: (w, b)} as plot_fit does, side by side and on the same scale."""
    X, y, names = named_data(X, y, feature_names, target_name)
    if not isinstance(fits, Mapping) or not 1 <= len(fits) <= MOST_FITS:
        raise fault("inputs.fits")
    labels = [drawable(str(label), f"{place}") for place, label in enumerate(fits, 1)]
    models = [as_parameters(pair, X.shape[1], "inputs.fits") for pair in fits.values()]
    _draw(X, y, names, list(zip(labels, models, strict=True)))


def _draw(X: Array, y: Array, names: Names, fits: list[tuple[str, Array]]) -> None:
    with np.errstate(over="ignore", invalid="ignore"):
        predictions = np.array([X @ model[:-1] + model[-1] for _, model in fits])
    if not np.abs(predictions).max() < FARTHEST:
        raise fault("inputs.too_far")
    rows = sample(len(y))
    note = what_is_shown(len(y), len(rows))
    down = math.ceil(len(fits) / 2)
    sheet = new_sheet(down * ROW_HEIGHT + LINE * (1 + bool(note)))
    for place, ((label, _), predicted) in enumerate(zip(fits, predictions, strict=True)):
        left = place % 2 * HALF if len(fits) > 1 else HALF / 2
        floor = LINE + (down - 1 - place // 2) * ROW_HEIGHT
        ax = sheet.panel(left + LEFT, left + HALF - RIGHT, floor + BELOW, floor + ROW_HEIGHT - LINE)
        title = _title(label, float(np.mean((predicted - y) ** 2)) / 2, names)
        view = fit_view(ax, X[rows], y[rows], predictions[:, rows], names, title)
        view.show(predicted[rows])
    sheet.heading(note)
    sheet.key(view.key)
    plt.show()


def _title(label: str, cost: float, names: Names) -> str:
    miss = names.amount(typical_miss(cost))
    if label:
        return worded("labelled_fit", label=shortened(label, LONGEST_LABEL), miss=miss)
    return worded("fit", miss=miss, cost=number(cost))


def typical_miss(cost: float) -> float:
    """The root mean squared error."""
    return math.sqrt(2 * cost)


def fit_view(
    ax: Axes, X: Array, y: Array, covering: Array, names: Names, title: str = ""
) -> "OnTheData | AgainstReal":
    """The frame holds `y`, and the predictions in `covering`."""
    heights = padded(min(y.min(), covering.min()), max(y.max(), covering.max()))
    if X.shape[1] == 1:
        return OnTheData(ax, X[:, 0], y, heights, names, title)
    return AgainstReal(ax, y, heights, names, title)


class OnTheData:
    def __init__(
        self, ax: Axes, x: Array, y: Array, heights: tuple[float, float], names: Names, title: str
    ) -> None:
        self._x = x
        real = scatter(ax, x, y, worded("real"))
        ax.set_ylim(heights)
        dress(ax, names.drawn_feature(0), names.drawn_target(), title)
        self.moving: list[Mark] = [Dots(ax, "s", 4, color=PREDICTION, label=worded("predicted"))]
        self.key = [real, *self.moving]

    def show(self, predictions: Array) -> None:
        self.moving[0].follow(self._x, predictions)


class AgainstReal:
    """Far misses stand out, since the eye is poor at telling which of two clouds is tighter."""

    def __init__(
        self, ax: Axes, y: Array, heights: tuple[float, float], names: Names, title: str
    ) -> None:
        self._y = y
        self._far = rounded(FAR_MISS * float(y.std() or abs(y[0]) or 1), 1)
        ends = np.array(padded(y.min(), y.max()))
        ax.set(xlim=ends, ylim=heights)
        target = names.drawn_target()
        dress(ax, worded("real_of", name=target), worded("predicted_of", name=target), title)
        ax.fill_between(ends, ends - self._far, ends + self._far, color="0.93", linewidth=0)
        (diagonal,) = ax.plot(ends, ends, "--", color=MINIMUM, label=worded("exact"))
        far = worded("far_miss", amount=names.amount(self._far))
        self.moving: list[Mark] = [
            Dots(ax, "o", 5, color=DATA),
            Dots(ax, "s", 5.5, color=UNSTABLE, label=far),
        ]
        self.key = [diagonal, self.moving[1]]

    def show(self, predictions: Array) -> None:
        is_far = np.abs(predictions - self._y) > self._far
        for dots, rows in zip(self.moving, (~is_far, is_far), strict=True):
            dots.follow(self._y[rows], predictions[rows])
