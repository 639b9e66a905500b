"""The prediction explorer."""

import math
from collections.abc import Iterable
from html import escape

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array
from gdlab.maths.prediction import FittedModel
from gdlab.plots.features import PANELS_ACROSS, correlations, sample, strongest, what_is_shown
from gdlab.plots.house import HouseView
from gdlab.plots.names import Names, named_data
from gdlab.plots.style import heading, legend
from gdlab.widgets.explorer import Explorer, row, unechoed
from gdlab.widgets.scene import Scene, live_figure
from gdlab.wording.formatting import number
from gdlab.wording.language import say

BEYOND_DATA = 0.25  # of a feature's range, so that the learner can leave the data behind
# A slider's label goes through MathJax, which sees no delimiter that is in a tag of its own.
NOT_MATHS = {ord(sign): f"<span>&#{ord(sign)};</span>" for sign in "$\\"}


def explore_prediction(
    X: ArrayLike,
    y: ArrayLike,
    feature_names: Iterable[str] | None = None,
    *,
    target_name: str | None = None,
) -> "PredictionExplorer":
    """A widget that follows one new row from raw values to the best model's prediction."""
    return PredictionExplorer(*named_data(X, y, feature_names, target_name))


class Slider(widgets.FloatSlider):
    value = unechoed()


class PredictionExplorer(Explorer):
    def __init__(self, X: Array, y: Array, names: Names) -> None:
        self._model, self._names = FittedModel(X, y), names
        drawn = strongest(correlations(X, y), PANELS_ACROSS)
        self._tabled = list(drawn)
        X_shown, y_shown = sample(X, y)
        self._sliders = [
            _slider(name, X_shown[:, j], self._model.lowest[j], self._model.highest[j])
            for j, name in enumerate(names.features)
        ]
        for j, slider in enumerate(self._sliders):
            slider.observe(lambda _, j=j: self._moved(j), "value")
        self._forget = widgets.Checkbox(description=say("explorer.forget"), indent=False)
        self._forget.observe(lambda _: self._update(), "value")
        panel = row(*self._sliders)
        panel.layout.max_height = "104px"
        super().__init__([panel, self._forget])

        figure = live_figure(235)
        axes = figure.subplots(1, len(drawn), squeeze=False)[0]
        note = what_is_shown(X.shape, len(axes))
        figure.subplots_adjust(left=0.09, right=0.98, bottom=0.28, top=0.87 if note else 0.94)
        ranges = {j: (self._sliders[j].min, self._sliders[j].max) for j in drawn}
        self._view = HouseView(axes, X_shown, y_shown, ranges, names)
        heading(figure, note)
        legend(figure, handles=self._view.key, loc="lower center", ncols=2, borderaxespad=0)
        self._frame = Scene(figure, self._view.moving)
        self._update()

    def _moved(self, column: int) -> None:
        if column not in self._tabled:
            self._tabled[-1] = column
        self._update()

    def _update(self) -> None:
        x = np.array([slider.value for slider in self._sliders])
        fed = x if self._forget.value else self._model.scaled(x)
        added = fed * self._model.w
        prediction = added.sum() + self._model.b
        self._view.show(x, prediction)
        self.present(self._frame, self._table(x, fed, added) + self._summary(x, prediction))

    def _table(self, x: Array, fed: Array, added: Array) -> str:
        steps = ["feature", "raw", "unscaled" if self._forget.value else "scaled", "weight", "adds"]
        lines = [[f"<b>{say(f'explorer.{step}')}</b>" for step in steps]]
        for j in self._tabled:
            values = number(x[j], 6), number(fed[j]), self._amount(self._model.w[j])
            lines.append([escape(self._names.features[j]), *values, self._amount(added[j], "+")])
        if others := len(x) - len(self._tabled):
            rest = self._amount(np.delete(added, self._tabled).sum(), "+")
            lines.append([say("explorer.others", count=others), "", "", "", rest])
        lines.append([say("explorer.bias"), "", "", "", self._amount(self._model.b, "+")])
        rows = "".join("<tr><td>" + "<td>".join(line) for line in lines)
        return f"<table>{rows}</table>"

    def _summary(self, x: Array, prediction: float) -> str:
        target = say("explorer.price") if self._names.in_dollars else escape(self._names.target)
        words = say("explorer.predicted", target=target, amount=self._amount(prediction))
        if self._forget.value:
            return words + say("explorer.forgot")
        if outside := self._model.out_of_range(x):
            j = outside[0]
            low, high = number(self._model.lowest[j], 6), number(self._model.highest[j], 6)
            name = escape(self._names.features[j])
            return words + say("explorer.outside", name=name, low=low, high=high)
        return words + say("explorer.odd_mix") if self._model.is_odd_mix(x) else words

    def _amount(self, value: float, plus: str = "") -> str:
        size = f"${abs(value) * 1000:,.0f}" if self._names.in_dollars else number(abs(value), 5)
        return ("−" if value < 0 else plus) + size


def _slider(name: str, values: Array, lowest: float, highest: float) -> Slider:
    """A slider with round notches that starts at the median."""
    spread = highest - lowest or abs(highest) or 1.0
    exponent = math.floor(math.log10(spread / 50))
    if (values == values.round()).all():
        exponent = max(exponent, 0)
    step = 10.0**exponent
    low = lowest - BEYOND_DATA * spread
    low = max(low, 0.0) if lowest >= 0 else low
    return Slider(
        value=round(float(np.median(values)), -exponent),
        min=math.floor(low / step) * step,
        max=math.ceil((highest + BEYOND_DATA * spread) / step) * step,
        step=step,
        description=escape(name).translate(NOT_MATHS),
        description_allow_html=True,
        tooltip=name,
        readout_format=f",.{max(-exponent, 0)}f" if abs(exponent) < 6 else ".3e",
        style={"description_width": "140px"},
        layout={"width": "49%"},
    )
