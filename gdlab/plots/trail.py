"""The mark for a run: a line whose steps carry arrowheads and numbers."""

from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike, NDArray

from gdlab.plots.marks import Mark, Pen, Points, text_length

# Lengths are in points.
ARROWHEAD = np.array([5, -5 + 4j, -5 - 4j, 5])
SHORTEST_ARROW = 13
LABEL_GAP, DOT_GAP = 8, 5
LABEL_SPACING = 15
MARKED_STEPS = 20  # with an arrowhead
DOTTED_STEPS = 50
NUMBERED_STEPS = 4


class Trail(Mark):
    """A line that ends in a large arrowhead where it leaves the frame for good."""

    def __init__(
        self,
        ax: Axes,
        *,
        dot_size: float = 0,
        arrows: bool = False,
        leaves: bool = True,
        clearance: float = 0,
        **style: Any,
    ) -> None:
        """`clearance` sets the numbers farther off, for a larger mark on one of the points."""
        super().__init__(ax, **style)
        self._clearance = clearance
        self.dot_size, self._arrows, self._leaves = dot_size, arrows, leaves
        self._steps: ArrayLike | None = None

    def follow(self, x: ArrayLike, y: ArrayLike, steps: ArrayLike | None = None) -> None:
        """Pass `steps` to number the first points and the last."""
        super().follow(x, y)
        self._steps = steps

    def paint(self, pen: Pen, points: Points, inside: NDArray[np.bool_]) -> None:
        if not inside.any():
            return
        kept = len(inside) - int(inside[::-1].argmax())
        line, heads = points[:kept], []
        if kept < len(points):
            edge, heading = _crossing(points[kept - 1], points[kept], pen.frame)
            line = np.append(line, edge)
            if self._leaves:
                heads.append(edge + 1.7 * pen.unit * heading * (ARROWHEAD - 4))
        if self._arrows:
            heads += _arrowheads(line[: MARKED_STEPS + 1], pen.frame, pen.unit)

        if len(line) > 1:
            clip = not inside[:kept].all()
            pen.stroke(line, self.get_linewidth(), style=self.get_linestyle(), clip=clip)
        if self.dot_size:
            shown = np.flatnonzero(inside)
            pen.dots(points[np.append(shown[: DOTTED_STEPS + 1], shown[-1])], self.dot_size)
        if heads:
            pen.fill(np.array(heads))
        if self._steps is not None:
            _number(pen, points, inside, np.asarray(self._steps), self._clearance)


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


def _number(
    pen: Pen, points: Points, inside: NDArray[np.bool_], steps: NDArray[Any], clearance: float
) -> None:
    """The first steps and the last, clear of the line."""
    shown, unit = np.flatnonzero(inside).tolist(), pen.unit
    spots = points[shown].tolist()
    level = np.ptp(points[shown].imag) < LABEL_GAP * unit
    taken: list[complex] = []
    for place in dict.fromkeys([0, len(shown) - 1, *range(min(NUMBERED_STEPS, len(shown)))]):
        text, away = f"{steps[shown[place]]:,}", 1j if level else _away(spots, place, unit)
        half_width, dots = text_length(text) / 2, spots[: DOTTED_STEPS + 1] if place else []
        # The last number matters most, so it may take the other side of its point.
        for side in [away, -away] if place == len(shown) - 1 else [away]:
            reach = complex(side.real * (LABEL_GAP + half_width), side.imag * LABEL_SPACING)
            spot = spots[place] + unit * (reach + clearance * side)
            if all(_clears((spot - dot) / unit, half_width) for dot in dots) and all(
                abs(spot - other) > LABEL_SPACING * unit for other in taken
            ):
                taken.append(spot)
                pen.write(text, spot, align=0.5)
                break


def _clears(offset: complex, half_width: float) -> bool:
    """Whether a dot at this offset is outside the oval around a number."""
    return abs(complex(offset.real / (half_width + DOT_GAP), offset.imag / (2 * DOT_GAP))) > 1


def _away(spots: list[complex], place: int, unit: float) -> complex:
    """The direction in which a point is free: outside its corner, or above a straight line."""
    middle = min(max(place, 1), len(spots) - 2)  # an end has no corner, so it goes by the next
    arms = [spots[other] - spots[middle] for other in (middle - 1, middle + 1) if middle > 0]
    if not arms or min(map(abs, arms)) < unit / 2:
        return 1j
    back, on = (arm / abs(arm) for arm in arms)
    if abs(back + on) < 0.7:
        return (on - back) / abs(on - back) * (1j if on.real > 0 else -1j)
    return -(back + on) / abs(back + on) if place == middle else back if place < middle else on
