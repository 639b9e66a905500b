"""Where to cut a wide figure, so that a phone can show its halves one above the other."""

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

Box = tuple[int, int, int, int]  # left, top, width, height
Ink = NDArray[np.bool_]

PAPER = 250  # a pixel at least this bright is blank
GUTTER = 0.005  # of the width, on each side of the middle: more than a space between words


def pieces(picture: Image) -> list[Box]:
    """Any heading across both halves, the halves, and any key across both; or no cut at all."""
    ink = np.asarray(picture.convert("L")) < PAPER
    height, width = ink.shape
    middle, reach = width // 2, round(GUTTER * width)
    gutter = ink[:, middle - reach : middle + reach]
    bands = [(top, bottom) for top, bottom in _bands(ink) if gutter[top:bottom].any()]
    above = max((bottom for top, bottom in bands if top < height / 2), default=0)
    below = min((top for top, _ in bands if top >= height / 2), default=height)
    if below - above < height / 2:
        return []
    halves = [(left, above, middle, below - above) for left in (0, width - middle)]
    boxes = [_trimmed(ink, 0, above), *halves, _trimmed(ink, below, height)]
    return [box for box in boxes if _has_ink(ink, box)]


def _bands(ink: Ink) -> list[list[int]]:
    """The top and bottom of each run of rows that have ink in them."""
    edges = np.diff(ink.any(axis=1), prepend=False, append=False)
    return np.flatnonzero(edges).reshape(-1, 2).tolist()


def _trimmed(ink: Ink, top: int, bottom: int) -> Box:
    """Without its side margins, which would make its type smaller."""
    columns = np.flatnonzero(ink[top:bottom].any(axis=0)).tolist() or [0]
    left, right = columns[0], columns[-1] + 1
    return left, top, right - left, bottom - top


def _has_ink(ink: Ink, box: Box) -> bool:
    left, top, width, height = box
    return bool(ink[top : top + height, left : left + width].any())
