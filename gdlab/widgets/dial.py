"""One number, with a slider over chosen notches and a box to type in.

The Dial holds the number; the slider and the box only show it and ask to change it.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np

from gdlab.inputs.arrays import MAX_MAGNITUDE
from gdlab.widgets.controls import ConfirmingSlider, ConfirmingText, button, classed
from gdlab.wording.formatting import number
from gdlab.wording.language import say

THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


class Dial(widgets.HBox):
    lowest, digits, complaint_key = -MAX_MAGNITUDE, 10, "explorer.not_a_number"

    def __init__(
        self, label: str, notches: Iterable[float], value: float, on_change: Callable[[str], None]
    ) -> None:
        """`on_change` is given a complaint in HTML when what was typed is refused, else ""."""
        self.notches, self.value = np.unique([*notches, value]), value
        self._on_change, self._showing = on_change, False
        self.slider = ConfirmingSlider(self._notch(value), 0, len(self.notches) - 1, readout=False)
        self.box = ConfirmingText(self.text(value), continuous_update=False)
        self.zones = widgets.HTML()
        # While the kernel is busy or far away, the browser holds a control's moves back, and
        # they can arrive after a later click. It never holds back a button, so dial.js presses
        # a hidden one to say which control the learner has just taken in hand.
        self._superseded: set[widgets.Widget] = set()
        self._ever_in_hand: set[widgets.Widget] = set()
        grabs = []
        for control in (self.slider, self.box):
            control.observe(self._asked, "value")
            grabs.append(classed(button("", partial(self._hand_to, control)), "hidden"))
        name = widgets.HTML(f'<span title="{escape(label)}">{escape(label)}</span>')
        track = classed(widgets.GridBox([self.zones, self.slider]), "track")
        super().__init__([name, track, grabs[0], self.box, grabs[1]], _dom_classes=["gdlab-dial"])

    def text(self, value: float) -> str:
        return number(value, self.digits)

    def set(self, value: float) -> None:
        """From outside, as by a preset. The value need not be a notch."""
        self._superseded = set(self._ever_in_hand)
        self._become(value)

    def _hand_to(self, control: widgets.Widget) -> None:
        self._ever_in_hand.add(control)
        self._superseded = self._ever_in_hand - {control}

    def _asked(self, change: Any) -> None:
        if self._showing:
            return
        if change.owner in self._superseded:
            self._show()
        elif change.owner is self.slider:
            self._become(float(self.notches[change.new]))
        elif self.lowest <= (typed := _parse(change.new)) <= MAX_MAGNITUDE:
            nearest = float(self.notches[self._notch(typed)])
            self._become(nearest if self.text(nearest) == self.text(typed) else typed)
        else:
            words = say(
                self.complaint_key,
                typed=escape(change.new.strip()[:30]),
                kept=self.text(self.value),
            )
            self._become(self.value, f'<div class="gdlab-complaint">{words}</div>')

    def _become(self, value: float, complaint: str = "") -> None:
        self.value = value
        self._on_change(complaint)
        self._show()

    def _show(self) -> None:
        self._showing = True
        self.slider.value, self.box.value = self._notch(self.value), self.text(self.value)
        self._showing = False

    def _notch(self, value: float) -> int:
        return int(
            np.abs(self.notches - min(max(value, self.notches[0]), self.notches[-1])).argmin()
        )


def _parse(typed: str) -> float:
    """NaN unless it is a number as the box writes them, in any width of digits."""
    text = unicodedata.normalize("NFKC", typed).strip().replace("−", "-").replace("。", ".")
    try:
        return float(text.replace(",", "") if THOUSANDS.fullmatch(text) else text)
    except ValueError:
        return math.nan
