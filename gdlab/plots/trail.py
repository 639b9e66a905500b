"""The mark for a run: a line whose steps carry arrowheads and numbers."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Bbox, IdentityTransform
from numpy.typing import ArrayLike, NDArray

from gdlab.inputs.arrays import Array
from gdlab.plots.style import INK, RUN, SMALL_TEXT_SIZE

Points = NDArray[np.complex128]  # x + iy on the canvas, so that turning is multiplying

# Lengths are in points.
ARROWHEAD = np.array([5, -5 + 4j, -5 - 4j, 5])
SHORTEST_ARROW = 13
DASHES: dict[Any, list[float]] = {"--": [7, 5], ":": [0.5, 4.5], "-.": [9, 5, 0.5, 5]}
LABEL_GAP = 8
LABEL_SPACING = 14
MARKED_STEPS = 20
NUMBERED_STEPS = 4


class Trail(Line2D):
    """A line that ends in a large arrowhead where it leaves the frame for good.

    Each kind of mark is drawn as one path, because a web page pays for each element.
    """

    def __init__(
        self,
        ax: Axes,
        *,
        dot_size: float = 0,
        arrows: bool = False,
        leaves: bool = True,
        **style: Any,
    ) -> None:
        super().__init__([], [], **{"color": RUN, "linewidth": 2, "zorder": 3, **style})
        self.dot_size, self._arrows, self._leaves = dot_size, arrows, leaves
        self._steps: ArrayLike | None = None
        self.set_in_layout(False)
        ax.add_line(self)

    def follow(self, x: ArrayLike, y: ArrayLike, steps: ArrayLike | None = None) -> None:
        """Pass `steps` to number the first points and the last."""
        self.set_data(x, y)
        self._steps = steps

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible() or not np.size(self.get_xdata()):
            return
        assert self.axes is not None
        frame, unit = self.axes.bbox, cast(float, renderer.points_to_pixels(1.0))
        points, inside = self._on_canvas(frame)
        if not inside.any():
            return
        kept = len(inside) - int(inside[::-1].argmax())
        line, marks = points[:kept], []
        if kept < len(points):
            edge, heading = _crossing(points[kept - 1], points[kept], frame)
            line = np.append(line, edge)
            if self._leaves:
                marks.append(edge + 1.7 * unit * heading * (ARROWHEAD - 4))
        if self._arrows:
            marks += _arrowheads(line[: MARKED_STEPS + 1], frame, unit)

        if len(line) > 1:
            clip = not inside[:kept].all()
            self._paint(renderer, _path(line), self.get_linewidth(), dashed=True, clip=clip)
        if self.dot_size:
            shown = np.flatnonzero(inside)
            centres = points[np.append(shown[: MARKED_STEPS + 1], shown[-1])]
            # A round-capped stroke of almost no length is a dot.
            self._paint(renderer, _path(centres[:, None] + [0, 0.01]), self.dot_size)
        if marks:
            self._paint(renderer, _path(np.array(marks)), fill=self.get_color())
        if self._steps is not None:
            self._paint(renderer, _numbers(points, inside, np.asarray(self._steps), unit), fill=INK)

    def _on_canvas(self, frame: Bbox) -> tuple[Points, NDArray[np.bool_]]:
        data = np.array(self.get_data(), dtype=float).T.clip(-1e150, 1e150)
        spots, (low, high) = self.get_transform().transform(data), frame.get_points()
        inside = (spots > low - 1) & (spots < high + 1)
        return spots @ (1, 1j), inside[:, 0] & inside[:, 1]

    def _paint(
        self,
        renderer: RendererBase,
        path: Path,
        width: float = 0,
        fill: Any = None,
        dashed: bool = False,
        clip: bool = False,
    ) -> None:
        pen = renderer.new_gc()
        pen.set_foreground(self.get_color())
        pen.set_linewidth(width)
        pen.set_capstyle("round")
        pen.set_snap(False)
        if dashed and self.get_linestyle() in DASHES:
            pen.set_dashes(0, DASHES[self.get_linestyle()])
        if clip:
            pen.set_clip_rectangle(self.get_clip_box())
        renderer.draw_path(pen, path, IdentityTransform(), to_rgba(fill) if fill else None)
        pen.restore()


def _path(strokes: Points) -> Path:
    """One path from a row of points, or from several rows as separate strokes."""
    codes = np.full(strokes.shape, Path.LINETO)
    codes[..., 0] = Path.MOVETO
    return Path(strokes.view(float).reshape(-1, 2), codes.ravel())


def _crossing(inner: complex, outer: complex, frame: Bbox) -> tuple[complex, complex]:
    """Where the line from `inner` to `outer` meets the frame, and its direction."""
    heading = (outer - inner) / abs(outer - inner)
    reach = min(
        ((high if speed > 0 else low) - start) / speed
        for start, speed, low, high in (
            (inner.real, heading.real, frame.x0, frame.x1),
            (inner.imag, heading.imag, frame.y0, frame.y1),
        )
        if abs(speed) > 1e-9
    )
    return inner + max(reach, 0) * heading, heading


def _arrowheads(line: Points, frame: Bbox, unit: float) -> list[Points]:
    heads, (left, bottom, right, top) = [], map(float, frame.extents)
    for start, end in pairwise(line.tolist()):
        # Past the middle, so that the heads of a zigzag do not pile up on one another.
        spot, length = start + 0.7 * (end - start), abs(end - start)
        if length > SHORTEST_ARROW * unit and left < spot.real < right and bottom < spot.imag < top:
            heads.append(spot + unit * (end - start) / length * ARROWHEAD)
    return heads


def _numbers(points: Points, inside: NDArray[np.bool_], steps: NDArray[Any], unit: float) -> Path:
    """The numbers of the first steps and the last, clear of the line."""
    shown = np.flatnonzero(inside).tolist()
    across = points[shown].real.tolist()
    middle, moves = (min(across) + max(across)) / 2, [b - a for a, b in pairwise(across[:3])]
    zigzags = len(moves) == 2 and moves[0] * moves[1] < 0
    level = np.ptp(points[shown].imag) < LABEL_GAP * unit
    dots = points[shown[: MARKED_STEPS + 1]].tolist()
    taken: list[complex] = []
    vertices, codes = [], []
    for row in [shown[0], shown[-1], *shown[1:NUMBERED_STEPS]]:
        glyphs, strokes, width = _glyphs(f"{steps[row]:,}")
        side = math.copysign(1, points[row].real - middle if zigzags else sum(moves))
        spot = points[row] + unit * (side * (LABEL_GAP + width / 2) + (0 if zigzags else 8j))
        if level:
            spot = points[row] + 14j * unit
        clear = row == shown[0] or all(abs(spot - dot) > LABEL_GAP * unit for dot in dots)
        if clear and all(abs(spot - other) > LABEL_SPACING * unit for other in taken):
            taken.append(spot)
            vertices.append(glyphs * unit + (spot.real, spot.imag))
            codes.append(strokes)
    return Path(np.concatenate(vertices), np.concatenate(codes))


@lru_cache(maxsize=256)
def _glyphs(text: str) -> tuple[Array, NDArray[np.uint8], float]:
    """The outline of the text about its centre, and its width."""
    outline = TextPath((0, 0), text, SMALL_TEXT_SIZE, FontProperties(family="DejaVu Sans"))
    vertices, codes = np.asarray(outline.vertices), np.asarray(outline.codes)
    drawn = vertices[codes != Path.CLOSEPOLY]
    low, high = drawn.min(axis=0), drawn.max(axis=0)
    return vertices - (low + high) / 2, codes, high[0] - low[0]
