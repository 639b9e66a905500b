"""The data itself: features against the target, and one feature's histogram."""

import math
from collections.abc import Iterable, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_column
from gdlab.plots.names import Names, named_data
from gdlab.plots.style import DATA, INK, dress, heading, new_figure
from gdlab.wording.formatting import number
from gdlab.wording.language import fault

PANELS_ACROSS = 4
MOST_PANELS = 12
MOST_DOTS = 1000


def plot_features(
    X: ArrayLike,
    y: ArrayLike,
    feature_names: Iterable[str] | None = None,
    *,
    target_name: str | None = None,
) -> None:
    """Draw the target against each feature, with their correlation r."""
    X, y, names = named_data(X, y, feature_names, target_name)
    r = correlations(X, y)
    columns = strongest(r, MOST_PANELS)
    across = min(len(columns), PANELS_ACROSS)
    down = math.ceil(len(columns) / across)
    figure = new_figure(0.3 + 2.8 * down)
    axes = [figure.add_subplot(down, across, place + 1) for place in range(len(columns))]
    scatter_panels(axes, *sample(X, y), columns, names)
    for ax, column in zip(axes, columns, strict=True):
        ax.title.set_text(f"r = {r[column]:.2f}" if np.isfinite(r[column]) else "constant")
    if note := what_is_shown(X.shape, len(columns)):
        heading(figure, note)
    plt.show()


def correlations(X: Array, y: Array) -> Array:
    """Pearson's r of each column with y; NaN where either is constant."""
    features, target = X - X[0], y - y[0]  # exactly 0 where constant
    features -= features.mean(axis=0)
    target -= target.mean()
    with np.errstate(invalid="ignore"):
        r: Array = target @ features / np.linalg.norm(features, axis=0) / np.linalg.norm(target)
    return r


def strongest(r: Array, count: int) -> list[int]:
    return sorted(np.argsort(-np.abs(r), kind="stable")[:count].tolist())


def sample(X: Array, y: Array) -> tuple[Array, Array]:
    """As many rows as a scatter can usefully show; the same ones each time."""
    rows = np.random.default_rng(0).choice(len(y), min(len(y), MOST_DOTS), replace=False)
    rows.sort()
    return X[rows], y[rows]


def what_is_shown(shape: tuple[int, ...], panels: int) -> str:
    rows, features = shape
    notes = []
    if panels < features:
        notes.append(f"the {panels} of {features} features most correlated with the target")
    if rows > MOST_DOTS:
        notes.append(f"a random {MOST_DOTS:,} of {rows:,} rows")
    return "Showing " + "; ".join(notes) if notes else ""


def scatter_panels(
    axes: Sequence[Axes], X: Array, y: Array, columns: list[int], names: Names
) -> None:
    for place, (ax, column) in enumerate(zip(axes, columns, strict=True)):
        first_in_row = place % PANELS_ACROSS == 0
        ax.plot(X[:, column], y, "o", color=DATA, markersize=4.5, markeredgewidth=0, alpha=0.7)
        dress(ax, names.drawn_feature(column), names.drawn_target() if first_in_row else "")
        ax.tick_params(labelleft=first_in_row)
        _few_ticks(ax, X[:, column])


def norm_plot(ax: Axes, values: ArrayLike) -> None:
    """Draw one feature's histogram on `ax`, with its mean as a dashed line."""
    if not isinstance(ax, Axes):
        raise fault("inputs.axes")
    values = as_column(values, "values")
    # Bars are placed by share of the range, so that scaling moves no value to another bar.
    low, spread = values.min(), np.ptp(values) or 1.0
    counts = np.bincount(((values - low) / spread * 20 + 0.5 + 1e-9).astype(int))
    edges = low + spread * (np.arange(len(counts) + 1) - 0.5) / 20
    ax.stairs(counts, edges, fill=True, color=DATA)
    ax.axvline(values.mean(), color=INK, linestyle="--", linewidth=1.2)
    sigma = values.std()
    mean = 0.0 if abs(values.mean()) < 1e-9 * sigma else values.mean()
    dress(ax, ax.get_xlabel(), "count", f"μ = {number(mean, 3)}, σ = {number(sigma, 3)}")
    _few_ticks(ax, values)


def _few_ticks(ax: Axes, values: Array) -> None:
    whole = bool((values == values.round()).all())
    ax.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10], integer=whole))
