"""What a mark really paints, read back from SVG into the units of its axes."""

import re
from typing import NamedTuple

import numpy as np

from gdlab.widgets.svg import BriefSVG


class Painted(NamedTuple):
    lines: list  # for each stroke, its points
    dots: np.ndarray
    heads: list  # for each arrowhead, its tip and the middle of its base
    texts: dict  # where each starts


def painted(mark):
    renderer = BriefSVG(*mark.figure.bbox.size)
    mark.draw(renderer)
    svg, lines, dots, heads = renderer.document(), [], [], []

    def in_data(numbers):
        points = np.reshape([*map(float, numbers)], (-1, 2))
        flipped = points * (1, -1) + (0, mark.figure.bbox.height)
        return mark.axes.transData.inverted().transform(flipped)

    for outline, paint in re.findall('<path d="M(.*?)" (fill|stroke)', svg):
        for stroke in map(str.split, outline.split("M")):
            points = in_data(stroke)
            if paint == "fill":
                heads.append((points[0], points[1:3].mean(axis=0)))
            elif (
                len(points) == 2
                and np.ptp(np.reshape([*map(float, stroke)], (2, 2)), 0).max() < 0.25
            ):
                dots.append(points[0])
            else:
                lines.append(points)
    texts = re.findall('<text x="(.*?)" y="(.*?)".*?>(.*?)<', svg)
    return Painted(lines, np.array(dots), heads, {text: in_data(spot)[0] for *spot, text in texts})


def pixels(ax, points):
    return ax.transData.transform(np.asarray(points, dtype=float))


def are_at(ax, found, expected):
    """Whether these points are within half a pixel of those."""
    return np.shape(found) == np.shape(expected) and np.allclose(
        pixels(ax, found), pixels(ax, expected), rtol=0, atol=0.5
    )


def labelled(ax, label):
    (found,) = [line for line in ax.lines if line.get_label().startswith(label)]
    return found


def textbook_run(X, y, steps, alpha):
    """The parameters and the cost at each step, by the plain loop."""
    A, path = np.column_stack([X, np.ones(len(y))]), [np.zeros(np.shape(X)[1] + 1)]
    for _ in range(steps):
        path.append(path[-1] - alpha * (A @ path[-1] - y) @ A / len(y))
    return np.array(path), np.mean((np.array(path) @ A.T - y) ** 2, axis=1) / 2
