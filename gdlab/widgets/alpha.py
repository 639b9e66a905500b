"""The α control: a logarithmic slider and a box to type in, which follow each other."""

import math
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from gdlab.widgets.explorer import labelled, row, unechoed
from gdlab.wording.formatting import rounded
from gdlab.wording.language import say


class LogSlider(widgets.FloatLogSlider):
    value = unechoed()


class AlphaControl:
    def __init__(
        self, value: float, low: float, high: float, step: float, on_change: Callable[[], None]
    ) -> None:
        """The slider runs from `low` to `high` in steps of `step` powers of ten."""
        self.value, self._on_change = value, on_change
        self.slider = LogSlider(
            value=value,
            min=math.log10(low),
            max=math.log10(high),
            step=step,
            readout=False,
            **labelled("α", flex="1 1 300px"),
        )
        self.box = widgets.FloatText(
            value,
            step=rounded(value, 1) / 10,
            **labelled(say("explorer.type_alpha"), width="200px"),
        )
        self.slider.observe(self._slid, "value")
        self.box.observe(lambda change: self.set(change.new), "value")
        self.widget = row(self.slider, self.box)

    def set(self, alpha: float) -> None:
        """Any positive α is allowed, also beyond the ends of the slider."""
        if self._accept(alpha):
            self.slider.value = alpha

    def _slid(self, change: Any) -> None:
        # The browser snaps a typed α to the slider's nearest notch and reports that as a move.
        resting = min(max(math.log10(self.value), self.slider.min), self.slider.max)
        if abs(math.log10(change.new) - resting) > 0.501 * self.slider.step:
            self._accept(rounded(change.new, 4))

    def _accept(self, alpha: float) -> bool:
        is_new = alpha != self.value and 0 < alpha < math.inf
        if is_new:
            self.value = alpha
            self._on_change()
        self.box.value = self.value
        return is_new
