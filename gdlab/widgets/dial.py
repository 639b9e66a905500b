"""One number, with a slider over chosen notches and a box to type in."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from gdlab.inputs.arrays import MAX_MAGNITUDE
from gdlab.widgets.controls import Element, Live, Slider, group
from gdlab.widgets.knob import Knob
from gdlab.wording.formatting import number
from gdlab.wording.language import fault

THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
NARROWEST_BOX = 6  # letters


class Dial(Element):
    lowest, digits, complaint_key = -MAX_MAGNITUDE, 10, "explorer.not_a_number"

    def __init__(
        self,
        label: str,
        notches: Iterable[float],
        value: float,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self._on_change = on_change
        self.zones = ""  # HTML for a strip under the slider
        self.aim(label, notches, value)
        self.slider, self.box = DialSlider(self), DialBox(self)
        name = Live("span", lambda: {"textContent": self.label, "title": self.label})
        track = group("track", Live("div", lambda: {"innerHTML": self.zones}), self.slider)
        super().__init__("div", name, track, self.box, className="gdlab-dial")

    def aim(self, label: str, notches: Iterable[float], value: float) -> None:
        """Make it the dial of another quantity."""
        self.label, self.value = label, value
        self.notches = np.unique([*notches, value])
        # A box that changed its width during a drag would move the slider.
        self.letters = max(NARROWEST_BOX, *(len(self.text(one)) for one in self.notches.tolist()))

    def text(self, value: float) -> str:
        return number(value, self.digits)

    def set(self, value: float) -> None:
        """The value need not be a notch."""
        self.value = value
        self._on_change()

    def knob(self, values: list[float], **more: Any) -> Knob:
        """For a page, which offers only these values. The present one must be among them."""
        choices, start = [*map(self.text, values)], values.index(self.value)
        return Knob(self.label, "slider", choices, start, lambda i: self.set(values[i]), **more)

    def notch(self, value: float) -> int:
        within = min(max(value, self.notches[0]), self.notches[-1])
        return int(np.abs(self.notches - within).argmin())


class DialSlider(Slider):
    def __init__(self, dial: Dial) -> None:
        super().__init__(dial.notch(dial.value), 0, len(dial.notches) - 1)
        self._dial = dial

    def shown(self) -> dict[str, Any]:
        return {"max": len(self._dial.notches) - 1, "value": self._dial.notch(self._dial.value)}

    def act(self, value: int) -> None:
        self._dial.set(float(self._dial.notches.take(value, mode="clip")))


class DialBox(Element):
    def __init__(self, dial: Dial) -> None:
        super().__init__("input", type="text")
        self._dial = dial

    def shown(self) -> dict[str, Any]:
        dial = self._dial
        value = dial.text(dial.value)
        return {"value": value, "size": max(dial.letters, len(value)), "ariaLabel": dial.label}

    def act(self, value: str) -> None:
        dial, typed = self._dial, _parse(value)
        if not dial.lowest <= typed <= MAX_MAGNITUDE:
            raise fault(dial.complaint_key, typed=value.strip()[:30], kept=dial.text(dial.value))
        nearest = float(dial.notches[dial.notch(typed)])
        dial.set(nearest if dial.text(nearest) == dial.text(typed) else typed)


def _parse(typed: str) -> float:
    """NaN unless it is a number as the box writes them, in any width of digits."""
    text = unicodedata.normalize("NFKC", typed).strip().replace("−", "-").replace("。", ".")
    try:
        return float(text.replace(",", "") if THOUSANDS.fullmatch(text) else text)
    except ValueError:
        return math.nan
