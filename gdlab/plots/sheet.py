"""A figure, and where its panels go. Lengths are in points.

Margins are fixed: a layout engine would draw everything twice more to find them, and
an explorer's layers must agree on them.
"""

import base64
import io
from collections.abc import Sequence
from typing import Any, cast

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gdlab.plots.lettering import as_typed
from gdlab.plots.style import INK, SMALL_TEXT_SIZE, TEXT_SIZE

WIDTH = 900
HALF = WIDTH // 2  # each half of an explorer stands alone, so that a phone can stack them
LEFT, RIGHT, GAP = 92, 20, 22
BELOW = 48  # for the ticks and the label
LINE = 28  # for a title, a heading or a key
PNG_DPI = 100.8
PNG_OPTIONS: dict[str, Any] = {"metadata": {"Software": None}, "pil_kwargs": {"compress_level": 3}}


class Sheet(Figure):
    @property
    def height(self) -> float:
        return 72 * self.get_figheight()

    def panel(self, left: float, right: float, bottom: float, top: float) -> Axes:
        box = (
            left / WIDTH,
            bottom / self.height,
            (right - left) / WIDTH,
            (top - bottom) / self.height,
        )
        return self.add_axes(box)

    def panels(self, count: int, bottom: float, top: float) -> list[tuple[Axes, bool]]:
        """A row of up to four, each with whether it has room for a scale on its left."""
        if count == 1:
            return [(self.panel(LEFT, WIDTH - RIGHT, bottom, top), True)]
        each = 1 if count == 2 else 2
        stride = (HALF - LEFT - RIGHT + GAP) / each
        lefts = [place // each * HALF + LEFT + place % each * stride for place in range(count)]
        return [
            (self.panel(left, left + stride - GAP, bottom, top), place % each == 0)
            for place, left in enumerate(lefts)
        ]

    def halves(self, headed: bool = False) -> tuple[Axes, Axes]:
        """Two titled panels, with room for a key under each."""
        (left, _), (right, _) = self.panels(2, BELOW + LINE, self.height - LINE * (1 + headed))
        return left, right

    def heading(self, text: str) -> None:
        self.suptitle(text, y=1 - 5 / self.height, size=TEXT_SIZE, color=INK, **as_typed(text))

    def key(self, handles: Sequence[Artist], centre: float = HALF, **placement: Any) -> None:
        """A legend, by default in one line along the bottom."""
        along_bottom = {"loc": "lower center", "bbox_to_anchor": (centre / WIDTH, 0)}
        legend = self.legend(
            handles=handles,
            fontsize=SMALL_TEXT_SIZE,
            labelcolor=INK,
            frameon=False,
            borderaxespad=0,
            borderpad=0.2,
            columnspacing=1.2,
            handlelength=1.6,
            handletextpad=0.4,
            **(placement or {"ncols": len(handles), **along_bottom}),
        )
        for text in legend.get_texts():
            text.update(as_typed(text.get_text()))

    def picture(self) -> dict[str, str]:
        """The PNG, as a notebook stores it."""
        png = io.BytesIO()
        with rc_context({"savefig.bbox": None, "savefig.transparent": False}):
            self.savefig(png, format="png", dpi=PNG_DPI, facecolor="white", **PNG_OPTIONS)
        return {"image/png": base64.b64encode(png.getvalue()).decode()}

    def _ipython_display_(self) -> None:
        # IPython's own way would draw the figure a second time, to trim its margins.
        display({**self.picture(), "text/plain": repr(self)}, raw=True)


def _blank(height: float) -> dict[str, Any]:
    return {"figsize": (WIDTH / 72, height / 72), "facecolor": "white", "layout": "none"}


def new_sheet(height: float) -> Sheet:
    """One that plt.show() shows."""
    return cast(Sheet, plt.figure(FigureClass=Sheet, dpi=PNG_DPI, **_blank(height)))


def live_sheet(height: float) -> Sheet:
    """One that pyplot does not know of, in which a point is a CSS pixel."""
    return Sheet(dpi=72, **_blank(height))
