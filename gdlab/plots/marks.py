"""The marks that move in an explorer, and that static figures use too.

Each is drawn as a path or two, because a web page pays for each element.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike, NDArray

from gdlab.plots.lettering import as_typed
from gdlab.plots.style import INK, RUN, SMALL_TEXT_SIZE

Points = NDArray[np.complex128]  # x + iy on the canvas, so that turning is multiplying

DASHES: dict[Any, list[float]] = {"--": [7, 5], ":": [0.5, 4.5], "-.": [9, 5, 0.5, 5]}
CAPS: dict[Any, str] = {"o": "round", "s": "projecting"}  # for each marker
BAR_END = np.array([0.5j, 0, -0.5j])
DIGIT_WIDTH = 0.636  # of the text size, in DejaVu Sans
UNMOVED = IdentityTransform()


class Pen:
    """Draws in one colour on the canvas of one panel. `unit` is the length of a point."""

    def __init__(self, renderer: RendererBase, ax: Axes, colour: Any) -> None:
        self._renderer, self._colour = renderer, to_rgba(colour)
        self.frame, self.unit = ax.bbox, cast(float, renderer.points_to_pixels(1.0))

    def stroke(
        self, lines: Points, width: float, cap: Any = "round", style: Any = "-", clip: bool = False
    ) -> None:
        """One row of points, or several rows as separate strokes."""
        context = self._context(self._colour, width)
        context.set_capstyle(cap)
        if style in DASHES:
            context.set_dashes(0, DASHES[style])
        if clip:
            context.set_clip_rectangle(self.frame)
        self._renderer.draw_path(context, _path(lines), UNMOVED)

    def dots(self, centres: Points, size: float, cap: str = "round") -> None:
        # A capped stroke of almost no length is a dot.
        self.stroke(centres[:, None] + [0, 0.1], size, cap)

    def fill(self, shapes: Points) -> None:
        self._renderer.draw_path(self._context(self._colour), _path(shapes), UNMOVED, self._colour)

    def write(self, text: str, spot: complex, align: float = 0) -> None:
        """It starts at the spot. With `align` 0.5 or 1, a number is centred or ends there."""
        x = spot.real - align * text_length(text) * self.unit
        y = spot.imag - 0.36 * SMALL_TEXT_SIZE * self.unit
        y = self._renderer.get_canvas_width_height()[1] - y if self._renderer.flipy() else y
        font = _font(*as_typed(text).get("fontfamily", ["DejaVu Sans"]))
        self._renderer.draw_text(self._context(to_rgba(INK)), x, y, text, font, 0)

    def _context(self, colour: Any, width: float = 0) -> GraphicsContextBase:
        context = self._renderer.new_gc()
        context.set_foreground(colour, isRGBA=True)
        context.set_linewidth(width)
        context.set_snap(False)
        return context


def text_length(number: str) -> float:
    digits = len(number) + (number.count("%") - sum(map(number.count, ",.-"))) / 2
    return digits * DIGIT_WIDTH * SMALL_TEXT_SIZE


@lru_cache
def _font(*families: str) -> FontProperties:
    return FontProperties(family=list(families), size=SMALL_TEXT_SIZE)


def _path(strokes: Points) -> Path:
    codes = np.full(strokes.shape, Path.LINETO)
    codes[..., 0] = Path.MOVETO
    return Path(strokes.view(float).reshape(-1, 2), codes.ravel())


class Mark(Line2D):
    """Points of one panel, which a subclass paints."""

    def __init__(self, ax: Axes, **style: Any) -> None:
        super().__init__([], [], **{"color": RUN, "linewidth": 2, "zorder": 3, **style})
        self._ax = ax
        self.set_in_layout(False)
        ax.add_line(self)

    def follow(self, x: ArrayLike, y: ArrayLike) -> None:
        self.set_data(x, y)

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible() or not np.size(self.get_xdata()):
            return
        with np.errstate(over="ignore", invalid="ignore"):
            spots = self.get_transform().transform(np.array(self.get_data(), dtype=float).T)
        spots = np.fmax(np.fmin(spots, 1e150), -1e150)  # what overflowed is merely far away
        low, high = self._ax.bbox.get_points()
        inside = ((spots > low - 1) & (spots < high + 1)).all(axis=1)
        self.paint(Pen(renderer, self._ax, self.get_color()), spots @ (1, 1j), inside)

    def paint(self, pen: Pen, points: Points, inside: NDArray[np.bool_]) -> None:
        raise NotImplementedError


class Dots(Mark):
    """A round or square marker at each point that is in the frame."""

    def __init__(self, ax: Axes, marker: str, size: float, **style: Any) -> None:
        super().__init__(ax, marker=marker, markersize=size, linestyle="", **style)

    def paint(self, pen: Pen, points: Points, inside: NDArray[np.bool_]) -> None:
        if inside.any():
            pen.dots(points[inside], self.get_markersize(), CAPS[self.get_marker()])


class Bars(Mark):
    """A bar from x = 0 to each point, with its x as a percentage right of the frame."""

    LABELS = 62  # their room, in points
    starred: Sequence[bool] = ()

    def paint(self, pen: Pen, points: Points, inside: NDArray[np.bool_]) -> None:
        zero, rows = self.get_transform().transform([[0, 0]])[0, 0], 1j * points.imag
        ends = points.real.clip(pen.frame.x0, pen.frame.x1)
        spacing = pen.frame.height / len(points) / pen.unit
        thickness = min(0.7 * spacing, 26)
        pen.stroke(np.column_stack([zero + rows, ends + rows]), thickness, "butt")
        if not inside.all():  # a bar that goes on beyond the frame ends in a point
            outward = np.sign(ends - zero)[:, None] * [0, 7, 0]
            tips = (ends + rows)[:, None] + pen.unit * (outward + thickness * BAR_END)
            pen.fill(tips[~inside])
        shares = np.asarray(self.get_xdata()).tolist()
        right = pen.frame.x1 + self.LABELS * pen.unit
        for share, is_starred, row in zip(shares, self.starred, rows, strict=True):
            pen.write("*" * is_starred + _percentage(share), right + row, align=1)


def _percentage(share: float) -> str:
    if abs(share) < 999:
        return f"{round(share)}%"
    return ">999%" if share > 0 else "<-999%"


class Caption(Artist):
    """A changing line of text above a panel."""

    def __init__(self, ax: Axes, indent: float = 0) -> None:
        super().__init__()
        self._ax, self._indent, self.text = ax, indent, ""
        ax.add_artist(self)

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            pen = Pen(renderer, self._ax, INK)
            pen.write(
                self.text, complex(pen.frame.x0, pen.frame.y1) + pen.unit * (self._indent + 13j)
            )
