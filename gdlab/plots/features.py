"""The data itself: features against the target, and one feature's histogram."""

import math
from collections.abc import Iterable

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray

from gdlab.inputs.arrays import Array, as_column
from gdlab.plots.axes import dress, padded
from gdlab.plots.lettering import worded
from gdlab.plots.names import named_data
from gdlab.plots.sheet import BELOW, LINE, new_sheet
from gdlab.plots.style import DATA, INK
from gdlab.wording.formatting import number
from gdlab.wording.language import fault

PANELS_ACROSS = 4
MOST_PANELS = 12
MOST_DOTS = 1000
ROW_HEIGHT = 250


def plot_features(
    X: ArrayLike,
    y: ArrayLike,
    feature_names: Iterable[str] | None = None,
    *,
    target_name: str | None = None,
) -> None:
    """Draw the target against each feature, with their correlation r."""
    X, y, names = named_data(X, y, feature_names, target_name)
    r, rows = correlations(X, y), sample(len(y))
    columns = sorted(by_strength(r)[:MOST_PANELS])
    note = what_is_shown(len(y), len(rows), X.shape[1], len(columns))
    down = math.ceil(len(columns) / PANELS_ACROSS)
    sheet = new_sheet(down * ROW_HEIGHT + LINE * bool(note))
    for row in range(down):
        here, floor = columns[row * PANELS_ACROSS :][:PANELS_ACROSS], (down - row - 1) * ROW_HEIGHT
        panels = sheet.panels(len(here), floor + BELOW + 4, floor + ROW_HEIGHT - LINE)
        for (ax, has_scale), j in zip(panels, here, strict=True):
            scatter(ax, X[rows, j], y[rows])
            title = f"r = {r[j]:.2f}" if np.isfinite(r[j]) else worded("constant")
            dress(ax, names.drawn_feature(j), names.drawn_target() if has_scale else None, title)
    sheet.heading(note)
    plt.show()


def correlations(X: Array, y: Array) -> Array:
    """Pearson's r of each column with y; NaN where either is constant."""
    features, target = X - X[0], y - y[0]  # exactly 0 where constant
    features -= features.mean(axis=0)
    target -= target.mean()
    with np.errstate(invalid="ignore", divide="ignore"):
        r: Array = target @ features / np.linalg.norm(features, axis=0) / np.linalg.norm(target)
    return r


def by_strength(r: Array) -> list[int]:
    return np.argsort(-np.abs(r), kind="stable").tolist()


def sample(rows: int, most: int = MOST_DOTS) -> NDArray[np.int64]:
    """As many rows as a scatter can usefully show; the same ones each time."""
    return np.sort(np.random.default_rng(0).choice(rows, min(rows, most), replace=False))


def what_is_shown(rows: int, dots: int, features: int = 0, panels: int = 0) -> str:
    notes = []
    if panels < features:
        notes.append(worded("some_features", shown=panels, count=features))
    if dots < rows:
        notes.append(worded("some_rows", shown=f"{dots:,}", count=f"{rows:,}"))
    return " ".join(notes)


def scatter(ax: Axes, x: Array, y: Array, label: str = "") -> Line2D:
    # Room for a whole number on each side spares a count of 1 or 2 a tick at 1.5.
    share = 1.0 if np.ptp(x) == 1 and (x == x.round()).all() else 0.07
    ax.set(xlim=padded(x.min(), x.max(), share), ylim=padded(y.min(), y.max()))
    return ax.plot(x, y, "o", color=DATA, markersize=5.5, markeredgewidth=0, label=label)[0]


def norm_plot(ax: Axes, values: ArrayLike) -> None:
    """Draw one feature's histogram on `ax`, with its mean as a dashed line."""
    if not isinstance(ax, Axes):
        raise fault("inputs.axes")
    values = as_column(values, "values")
    # Bars are placed by share of the range, so that scaling moves no value to another bar.
    low, spread = values.min(), np.ptp(values) or abs(values[0]) or 1.0
    counts = np.bincount(((values - low) / spread * 20 + 0.5 + 1e-9).astype(int))
    edges = low + spread * (np.arange(len(counts) + 1) - 0.5) / 20
    ax.stairs(counts, edges, fill=True, color=DATA)
    ax.axvline(values.mean(), color=INK, linestyle="--", linewidth=1.2)
    sigma = values.std()
    mean = 0.0 if abs(values.mean()) < 1e-9 * sigma else values.mean()
    dress(ax, ax.get_xlabel(), worded("count"), f"μ = {number(mean, 3)}, σ = {number(sigma, 3)}")
