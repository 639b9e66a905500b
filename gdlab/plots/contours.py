"""Contours of the cost over two parameters, and a real descent on that surface."""

from collections.abc import Iterable

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_data
from gdlab.maths.descent import descend
from gdlab.maths.surface import ROUNDING, CostSurface, surface_of
from gdlab.plots.names import Names, named_data
from gdlab.plots.style import (
    INK,
    MINIMUM,
    SMALL_TEXT_SIZE,
    SURFACE,
    dress,
    heading,
    legend,
    new_figure,
)
from gdlab.plots.trail import Trail
from gdlab.wording.formatting import number
from gdlab.wording.language import fault

PATH_STEPS = 50


def plt_equal_scale(
    X: ArrayLike, X_norm: ArrayLike, y: ArrayLike, feature_names: Iterable[str] | None = None
) -> None:
    """Draw the contours over the first two weights, before and after scaling."""
    X, y, names = named_data(X, y, feature_names)
    X_norm, _ = as_data(X_norm, y)
    if X.shape != X_norm.shape:
        raise fault("inputs.scaled_shape", raw=X.shape, scaled=X_norm.shape)
    figure = new_figure(4.8)
    for ax, features, when in zip(
        figure.subplots(1, 2), (X, X_norm), ("Raw", "Scaled"), strict=True
    ):
        surface = surface_of(features, y)
        alpha = 0.9 * surface.alpha_limit
        view = ContourView(ax, surface, (0, 1), names, f"{when}, α = {number(alpha, 2)}")
        view.show(alpha)
    heading(figure, "Two parameters descend; any others are held at their best values")
    legend(figure, handles=view.key, loc="outside lower center", ncols=3)
    plt.show()


class ContourView:
    def __init__(
        self, ax: Axes, surface: CostSurface, pair: tuple[int, int], names: Names, title: str
    ) -> None:
        """`pair` indexes [*w, b], so that data with one feature still has two axes."""
        self.slice = surface.through_minimum(list(pair))
        centre = self.slice.best
        reach, equal_units = _reach(self.slice, ax)
        x, y = np.linspace(centre - reach, centre + reach, 101).T
        excess = self.slice.cost_at(np.stack(np.meshgrid(x, y), axis=-1)) - self.slice.min_cost
        heights = np.sqrt(excess.clip(0))
        if heights.max() > heights.min():
            levels = np.linspace(0.2, 3.1, 10) ** 1.5 / 6 * heights.max()
            shades = [str(grey) for grey in np.linspace(1, 0.78, len(levels) + 1)]
            ax.contourf(x, y, heights, [0, *levels, heights.max()], colors=shades)
            ax.contour(x, y, heights, levels, colors=SURFACE, linewidths=0.9)
        (star,) = ax.plot(*centre, "*", color=MINIMUM, markersize=17, label="minimum")
        ax.set(xlim=x[[0, -1]], ylim=y[[0, -1]])
        if equal_units:
            ax.set_aspect("equal")
        dress(ax, names.drawn_parameter(pair[0]), names.drawn_parameter(pair[1]), title)
        _note_shape(ax, self.slice, equal_units)
        self._path = Trail(
            ax, dot_size=6, arrows=True, linewidth=1.5, label=f"{PATH_STEPS} steps from 0"
        )
        self.moving = [self._path]
        self.key = [self._path, star, Line2D([], [], color=SURFACE, label="equal cost")]

    def show(self, alpha: float) -> None:
        hist = descend(self.slice, PATH_STEPS, alpha)
        self._path.follow(hist.parameters[:, 0], hist.parameters[:, 1], hist.iteration)


def _note_shape(ax: Axes, surface: CostSurface, equal_units: bool) -> None:
    """Stretched axes hide how narrow the valley is, so say it."""
    steep, flat = np.linalg.svd(np.vstack([surface.inputs, [0, 0]]), compute_uv=False)
    if flat > ROUNDING * steep:
        note = f"valley {number(steep / flat, 2)}× longer than wide"
        note += "" if equal_units else "\n(axes not to the same scale)"
        box = {"facecolor": "white", "edgecolor": "none", "pad": 2}
        # Descent starts at zero, so the side beyond the minimum is free.
        y, side = (0.97, "top") if surface.best[1] > 0 else (0.03, "bottom")
        ax.text(
            0.02,
            y,
            note,
            va=side,
            transform=ax.transAxes,
            size=SMALL_TEXT_SIZE,
            color=INK,
            bbox=box,
        )


def _reach(surface: CostSurface, ax: Axes) -> tuple[Array, bool]:
    """Half the window's width and height, and whether both axes use the same unit.

    Equal units show the valley's true shape. For columns of very different size they
    would show only parallel lines, so then each axis gets a range of its own.
    """
    sizes = np.linalg.norm(surface.inputs, axis=0)
    depth = np.sqrt(2 * max(surface.start_cost - surface.min_cost, 0.0))
    reach = np.maximum(1.3 * np.abs(surface.best), 0.15 * depth / np.where(sizes, sizes, np.inf))
    reach[reach == 0] = 1.0
    if sizes.max() > 4 * sizes.min():
        return reach, False
    shape = np.array([ax.bbox.width / ax.bbox.height, 1.0])
    return (reach / shape).max() * shape, True
