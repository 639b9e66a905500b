"""Ticks and labels that fit their panel, whatever the size of the numbers."""

import math
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FixedFormatter, FixedLocator, MaxNLocator, NullLocator

from gdlab.inputs.arrays import Array
from gdlab.plots.lettering import as_typed, fitted
from gdlab.plots.marks import text_length
from gdlab.plots.sheet import BELOW, GAP, LEFT, Sheet
from gdlab.plots.style import INK, SMALL_TEXT_SIZE, TEXT_SIZE
from gdlab.wording.formatting import number, scientific

LONGEST_TICK = 7  # letters
FEWEST_TICKS = 3
TICK_GAP = 7  # points between labels


def dress(ax: Axes, xlabel: str = "", ylabel: str | None = "", title: str = "") -> None:
    """Call this once the limits are set. A `ylabel` of None leaves out the vertical scale."""
    ax.set_facecolor("white")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set_color(INK)
    ax.tick_params(colors=INK, gridOn=False, top=False, right=False)
    width, height = size_in_points(ax)
    xlabel += _tick(ax.xaxis, ax.get_xlim(), width)
    ax.set_xlabel(**_lettered("xlabel", xlabel, width + GAP))
    if ylabel is None:
        mark(ax.yaxis, [], [])
        ax.yaxis.set_tick_params(labelsize=SMALL_TEXT_SIZE, left=False)
    else:
        ylabel += _tick(ax.yaxis, ax.get_ylim())
    ax.set_ylabel(**_lettered("ylabel", ylabel or "", height + 10))
    # A fixed y spares matplotlib from measuring every tick label to place the title.
    ax.set_title(y=1.0, pad=9, **_lettered("label", title, width + 3 * GAP))
    if isinstance(ax.figure, Sheet):
        ax.xaxis.set_label_coords(0.5, (22 - BELOW) / height)
        labels = cast(FixedFormatter, ax.yaxis.get_major_formatter()).seq
        ax.yaxis.set_label_coords(-min(_widest(labels) + 14, LEFT - 20) / width, 0.5)


def size_in_points(ax: Axes) -> Array:
    return np.array(ax.bbox.size) * 72 / ax.figure.dpi


def mark(axis: Axis, ticks: Sequence[float], labels: Sequence[str]) -> None:
    axis.set_major_locator(FixedLocator(ticks))
    axis.set_major_formatter(FixedFormatter(labels))
    axis.set_minor_locator(NullLocator())


def padded(low: float, high: float, share: float = 0.05) -> tuple[float, float]:
    """Limits a little beyond these, even when they are as good as equal."""
    size = max(abs(low), abs(high))
    margin = share * (high - low) if high - low > 1e-11 * size else 0.5 * size or 1.0
    return low - margin, high + margin


def _lettered(argument: str, text: str, room: float) -> dict[str, Any]:
    text = fitted(text, room, TEXT_SIZE)
    return {argument: text, "size": TEXT_SIZE, "color": INK, **as_typed(text)}


def _tick(axis: Axis, limits: tuple[float, float], room: float = math.inf) -> str:
    """Gives what the label must add, if the ticks count from a value other than 0."""
    low, high = sorted(limits)
    scale = axis.get_transform().transform

    def fit(ticks: list[float], labels: list[str]) -> float:
        """The room for each label, over the room that the widest needs."""
        spots = scale(np.array([low, high, *ticks]))
        gap = np.diff(spots[2:]).min(initial=math.inf) / (spots[1] - spots[0])
        return float(room * gap / (_widest(labels) + TICK_GAP))

    for most in (5, 3, 2):
        if axis.get_scale() == "linear":
            locator = MaxNLocator(most, steps=[1, 2, 5, 10], min_n_ticks=FEWEST_TICKS)
            ticks = [float(tick) for tick in locator.tick_values(low, high) if low <= tick <= high]
            labels, origin = _linear_labels(ticks)
        else:
            ticks = _powers_of_ten(axis, low, high, most + 1)
            labels, origin = [_shortest(tick, 1, 5) for tick in ticks], ""
        if fit(ticks, labels) >= 1:
            break
    while len(ticks) >= 2 * FEWEST_TICKS - 1 and fit(ticks, labels) < 1:
        ticks, labels = ticks[::2], labels[::2]
    axis.set_tick_params(labelsize=SMALL_TEXT_SIZE * min(1, fit(ticks, labels)))
    mark(axis, ticks, labels)
    return origin


def _widest(labels: Sequence[str]) -> float:
    return max(map(text_length, labels), default=0)


def _linear_labels(ticks: list[float]) -> tuple[list[str], str]:
    if len(ticks) < 2:
        return [_shortest(tick, 3) for tick in ticks], ""
    step = ticks[1] - ticks[0]
    ticks = [tick if abs(tick) > step / 100 else 0.0 for tick in ticks]
    digits = 2 + math.ceil(math.log10(max(map(abs, ticks)) / step))
    labels = [_shortest(tick, digits) for tick in ticks]
    if max(map(len, labels)) <= LONGEST_TICK or digits < 5:
        return labels, ""
    sign = "−" if ticks[0] > 0 else "+"
    counted = [_shortest(place * step, 2) for place in range(len(ticks))]
    return counted, f" {sign} {_shortest(abs(ticks[0]), digits)}"


def _powers_of_ten(axis: Axis, low: float, high: float, most: int) -> list[float]:
    smallest = getattr(axis.get_transform(), "linthresh", low)
    powers = np.arange(math.ceil(math.log10(smallest)), math.log10(max(-low, high)) + 1e-9)
    if low < 0:  # mirrored about 0, where the first few would crowd
        ticks = 10.0 ** powers[:: -max(1, math.ceil(len(powers) / 2))][:2]
        return [tick for tick in sorted([*-ticks, 0.0, *ticks]) if low <= tick <= high]
    return list(10.0 ** powers[:: max(1, math.ceil(len(powers) / most))])


def _shortest(value: float, digits: int, longest: int = LONGEST_TICK) -> str:
    plain = number(value, digits + 2)
    return plain if len(plain) <= longest else min(plain, scientific(value, digits), key=len)
