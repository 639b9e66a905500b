"""The look of every figure, set on each figure so that no global setting changes."""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from gdlab.plots.lettering import as_typed
from gdlab.wording.formatting import number, scientific

# From the Okabe-Ito palette. Each colour has one meaning, and a shape or dash of its own.
RUN = "#0072B2"
MINIMUM = "#009E73"
UNSTABLE = "#D55E00"
OVERSHOOT = "#F0E442"
PINNED = "#CC79A7"
HOUSE = "#E69F00"
DATA = "#56B4E9"
SURFACE = "#8C8C8C"
INK = "#1A1A1A"

TEXT_SIZE = 13
SMALL_TEXT_SIZE = 12


def new_figure(height: float) -> Figure:
    return plt.figure(figsize=(10.5, height), dpi=120, facecolor="white", layout="constrained")


def dress(ax: Axes, xlabel: str = "", ylabel: str = "", title: str = "") -> None:
    """Label the axes. Call this after any change of scale."""
    ax.set_facecolor("white")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set_color(INK)
    ax.tick_params(labelsize=SMALL_TEXT_SIZE, colors=INK)
    for axis in (ax.xaxis, ax.yaxis):
        if axis.get_scale() == "linear":
            axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
            axis.set_major_formatter(FuncFormatter(lambda value, _: _tick(value)))
        else:
            axis.set_major_formatter(FuncFormatter(lambda value, _: _power_of_ten(value)))
        axis.set_minor_locator(NullLocator())
    ax.set_xlabel(xlabel, size=TEXT_SIZE, color=INK, **as_typed(xlabel))
    ax.set_ylabel(ylabel, size=TEXT_SIZE, color=INK, **as_typed(ylabel))
    # A fixed y spares matplotlib from measuring every tick label to place the title.
    ax.set_title(title, size=TEXT_SIZE, color=INK, y=1.0, pad=10, **as_typed(title))


def _tick(value: float) -> str:
    plain = number(value, 6)
    return min(plain, scientific(value, 9), key=len) if abs(value) >= 1e6 else plain


def _power_of_ten(value: float) -> str:
    return number(value) if value < 1e5 else scientific(value, 1)


def legend(holder: Axes | Figure, **placement: Any) -> None:
    key = holder.legend(
        fontsize=SMALL_TEXT_SIZE, labelcolor=INK, facecolor="white", frameon=False, **placement
    )
    for text in key.get_texts():
        text.update(as_typed(text.get_text()))


def heading(figure: Figure, text: str) -> None:
    figure.suptitle(text, size=TEXT_SIZE, color=INK, **as_typed(text))
