"""Contours of the cost over two parameters, and a real descent on that surface."""

from collections.abc import Iterable

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_data
from gdlab.maths.descent import descend
from gdlab.maths.surface import CostSurface, surface_of
from gdlab.plots.axes import dress
from gdlab.plots.lettering import as_typed, drawable, worded
from gdlab.plots.names import Names, named_data
from gdlab.plots.sheet import new_sheet
from gdlab.plots.style import INK, MINIMUM, SMALL_TEXT_SIZE, SURFACE
from gdlab.plots.trail import Trail
from gdlab.wording.formatting import number
from gdlab.wording.language import fault

PATH_STEPS = 50
LEVELS = np.linspace(3.1, 0.2, 10) ** 1.5 / 6  # sizes of the rings, where 1 reaches a corner
LONGEST_RING = 200  # in half-windows; a longer one looks the same, and is hard on renderers

Pair = tuple[int, int]  # indexes [*w, b], so that data with one feature still has two axes


def plt_equal_scale(
    X: ArrayLike,
    X_norm: ArrayLike,
    y: ArrayLike,
    feature_names: Iterable[str] | None = None,
    *,
    titles: tuple[str, str] | None = None,
) -> None:
    """Draw the contours over the two parameters that show the valley, before and after scaling.

    `titles` names the two versions, if they are not "Raw" and "Scaled".
    """
    if titles is not None and np.shape(titles) != (2,):
        raise fault("inputs.titles")
    X, y, names = named_data(X, y, feature_names)
    X_norm, _ = as_data(X_norm, y)
    if X.shape != X_norm.shape:
        raise fault("inputs.scaled_shape", raw=X.shape, scaled=X_norm.shape)
    surfaces = surface_of(X, y), surface_of(X_norm, y)
    pair, sheet = valley_pair(surfaces[0]), new_sheet(410)
    for place, (ax, surface) in enumerate(zip(sheet.halves(headed=True), surfaces, strict=True)):
        alpha = 0.9 * surface.alpha_limit
        title = worded(("before", "after")[place], alpha=number(alpha, 2))
        if titles is not None:
            version = drawable(str(titles[place]), ("X", "X_norm")[place])
            title = worded("version", name=version, alpha=number(alpha, 2))
        view = ContourView(ax, names)
        view.survey(surface, pair, title)
        view.show(alpha)
    sheet.heading(worded("two_descend"))
    sheet.key(view.key)
    plt.show()


def valley_pair(surface: CostSurface) -> Pair:
    """The parameter that dominates the steepest direction, and the weight for the flattest.

    A constant feature is passed over: once it is scaled, its weight does nothing.
    """
    steep, flat = np.abs(surface.spectrum.eigenvectors[[0, -1]])
    weights, bias = np.flatnonzero(surface.feature_sigmas).tolist(), len(steep) - 1
    first = max([*weights, bias], key=lambda j: steep[j])
    others = [j for j in weights if j != first]
    return first, max(others, key=lambda j: flat[j], default=0 if first == bias else bias)


class ContourView:
    def __init__(self, ax: Axes, names: Names) -> None:
        self.ax, self._names = ax, names
        greys = [str(grey) for grey in np.linspace(0.8, 1, len(LEVELS))]
        self.rings = PathCollection([], facecolors=greys, edgecolors=SURFACE, linewidths=0.9)
        self.rings.set_transform(IdentityTransform() + ax.transData)
        ax.add_collection(self.rings, autolim=False)
        (self._star,) = ax.plot([], "*", color=MINIMUM, markersize=19, label=worded("minimum"))
        box = {"facecolor": "white", "edgecolor": "none", "pad": 2}
        self._note = ax.text(0, 0, "", transform=ax.transAxes, size=SMALL_TEXT_SIZE, bbox=box)
        label = worded("path", steps=PATH_STEPS)
        self.path = Trail(ax, dot_size=7, arrows=True, linewidth=1.5, label=label)
        self.key = [self.path, self._star, Line2D([], [], color=SURFACE, label=worded("contour"))]

    def survey(self, surface: CostSurface, pair: Pair, title: str) -> None:
        self.slice = surface.through_minimum(list(pair))
        centre = self.slice.best
        reach, equal_units = _reach(self.slice, surface.negligible[list(pair)], self.ax)
        self.rings.set_paths(_rings(self.slice, reach))
        self._star.set_data(*centre[:, None])
        across, up = np.c_[centre - reach, centre + reach]
        self.ax.set(xlim=across, ylim=up)
        xlabel, ylabel = map(self._names.drawn_parameter, pair)
        dress(self.ax, xlabel, ylabel, title)
        self.ax.set_facecolor("0.78")
        # Stretched axes hide how narrow the valley is, so say it.
        words = ""
        if len(self.slice.spectrum.eigenvalues) == 2:
            ratio = number(self.slice.condition_number**0.5, 2)
            words = worded("round" if ratio == "1" else "valley", ratio=ratio)
            words += "" if equal_units else "\n" + worded("stretched")
        # Descent starts at zero, so the side beyond the minimum is free.
        y, side = (0.97, "top") if centre[1] > 0 else (0.03, "bottom")
        self._note.set(text=words, position=(0.02, y), va=side, color=INK, **as_typed(words))

    def show(self, alpha: float) -> None:
        hist = descend(self.slice, PATH_STEPS, alpha)
        self.path.follow(hist.parameters[:, 0], hist.parameters[:, 1], hist.iteration)


def _rings(surface: CostSurface, reach: Array) -> list[Path]:
    """Exact ellipses, the largest first. They are found in a window that runs from -1 to 1."""
    slopes = np.vstack([surface.inputs * reach, [0, 0]])
    corner = np.linalg.norm(slopes @ [[1, 1], [1, -1]], axis=0).max()
    if not corner:
        return []
    _, steepness, directions = np.linalg.svd(slopes / corner, full_matrices=False)
    radii = 1 / np.maximum(steepness, LEVELS[:, None] / LONGEST_RING) * LEVELS[:, None]
    circle = Path.arc(0, 360, 16)
    return [
        Path(surface.best + (circle.vertices * ring) @ directions * reach, circle.codes)
        for ring in radii
    ]


def _reach(surface: CostSurface, least: Array, ax: Axes) -> tuple[Array, bool]:
    """Half the window's width and height, and whether both axes use the same unit.

    It holds the start and the longest stable first step, with the minimum in the middle.
    Equal units show the valley's true shape. For columns of very different size they
    would show only parallel lines, so then each axis gets a range of its own.
    """
    sizes = np.linalg.norm(surface.inputs, axis=0)
    first_step = surface.targets @ surface.inputs * (surface.alpha_limit if sizes.any() else 0)
    reach = 1.3 * np.abs([surface.best, first_step - surface.best, least]).max(axis=0)
    if sizes.max() > 4 * sizes.min():
        return reach, False
    shape = np.array([ax.bbox.width / ax.bbox.height, 1.0])
    return (reach / shape).max() * shape, True
