"""The prediction explorer."""

from collections.abc import Iterable
from html import escape

import ipywidgets as widgets
import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array
from gdlab.maths.prediction import FittedModel
from gdlab.plots.axes import padded
from gdlab.plots.features import PANELS_ACROSS, sample, what_is_shown
from gdlab.plots.house import HouseView
from gdlab.plots.names import Names, named_data
from gdlab.plots.sheet import live_sheet
from gdlab.widgets.controls import row
from gdlab.widgets.dial import Dial
from gdlab.widgets.explorer import Explorer
from gdlab.widgets.knob import Knob
from gdlab.widgets.scene import Scene
from gdlab.wording.formatting import number
from gdlab.wording.language import say

BEYOND_DATA = 0.25  # of a feature's range, so that the learner can leave the data behind
ROUND_NOTCHES, OWN_NOTCHES, NOTCHES_ON_PAGE = 100, 40, 5
MOST_NOTES = 2


def explore_prediction(
    X: ArrayLike,
    y: ArrayLike,
    feature_names: Iterable[str] | None = None,
    *,
    target_name: str | None = None,
) -> "PredictionExplorer":
    """A widget that follows one new row from raw values to the best model's prediction."""
    return PredictionExplorer(*named_data(X, y, feature_names, target_name))


class PredictionExplorer(Explorer):
    def __init__(self, X: Array, y: Array, names: Names) -> None:
        self._model, self._names = FittedModel(X, y), names
        rows = sample(len(y))
        self._seen = np.vstack([X[rows], self._model.lowest, self._model.highest])
        self._opening = self._model.typical_row(X[rows])
        self._notes = " ".join([*self._oddities()[:MOST_NOTES], what_is_shown(len(y), len(rows))])
        order = self._model.by_influence()
        self._drawn, others = order[:PANELS_ACROSS], order[PANELS_ACROSS:]
        self.dials: dict[int, Dial] = {}
        self._panel = row()
        self.forget = widgets.Checkbox(description=say("explorer.forget"), indent=False)
        self.forget.observe(lambda _: self._update(), "value")
        choices = [(names.features[j], j) for j in others]
        self._other = widgets.Dropdown(options=choices, description=say("explorer.another"))
        self._other.observe(lambda _: self._lay_out_dials(), "value")

        sheet = live_sheet(215)
        ranges = {j: tuple(self._dial(j).notches[[0, -1]]) for j in self._drawn}
        self.view = HouseView(sheet, X[rows], y[rows], ranges, names)
        switches = row(self.forget, self._other) if others else self.forget
        super().__init__([self._panel, switches], Scene(sheet, self.view.moving))
        self._lay_out_dials()

    def knobs(self) -> list[Knob]:
        def few(j: int) -> Knob:
            dial = self.dials[j]
            values = sorted({*_spread_over(self._seen[:, j], NOTCHES_ON_PAGE), dial.value})
            choices, start = [*map(dial.text, values)], values.index(dial.value)
            return Knob(
                self._names.features[j], "slider", choices, start, lambda i: dial.set(values[i])
            )

        def forget(on: int) -> None:
            self.forget.value = bool(on)

        return [
            *map(few, self._drawn),
            Knob(self.forget.description, "switch", ["", ""], 0, forget),
        ]

    def _dial(self, j: int) -> Dial:
        """Made when first shown, since 200 of them would take seconds."""
        if j not in self.dials:
            name, notches = self._names.features[j], _notches(self._seen[:, j])
            self.dials[j] = Dial(name, notches, float(self._opening[j]), self._update)
        return self.dials[j]

    def _lay_out_dials(self) -> None:
        self._tabled = [j for j in (*self._drawn, self._other.value) if j is not None]
        self._panel.children = [*map(self._dial, self._tabled)]
        self.unseen = [*self.dials.values(), self._other]
        self._update()

    def _update(self, complaint: str = "") -> None:
        x = self._opening.copy()
        x[[*self.dials]] = [dial.value for dial in self.dials.values()]
        fed = x if self.forget.value else self._model.scaled(x)
        added = fed * self._model.w
        prediction = added.sum() + self._model.b
        self.view.show(x, prediction)
        table = self._table(x, fed, added)
        self.present(complaint + self._summary(x, prediction) + table + self._notes)

    def _table(self, x: Array, fed: Array, added: Array) -> str:
        steps = ["feature", "raw", "unscaled" if self.forget.value else "scaled", "weight", "adds"]
        lines = [[f"<b>{say(f'explorer.{step}')}</b>" for step in steps]]
        for j in self._tabled:
            values = _sign(x[j]) + number(abs(x[j]), 6), _sign(fed[j]) + number(abs(fed[j]))
            amounts = self._amount(self._model.w[j]), self._amount(added[j], "+")
            lines.append([self._name(j), *values, *amounts])
        if others := len(x) - len(self._tabled):
            rest = self._amount(np.delete(added, self._tabled).sum(), "+")
            lines.append([say("explorer.others", count=others), "", "", "", rest])
        lines.append([say("explorer.bias"), "", "", "", self._amount(self._model.b, "+")])
        rows = "".join("<tr><td>" + "<td>".join(line) for line in lines)
        return f"<table>{rows}</table>"

    def _summary(self, x: Array, prediction: float) -> str:
        target = say("explorer.price") if self._names.in_dollars else escape(self._names.target)
        words = say("explorer.predicted", target=target, amount=self._amount(prediction))
        if self.forget.value:
            return words + say("explorer.forgot")
        if outside := self._model.out_of_range(x):
            j = outside[0]
            low, high = map(self.dials[j].text, self._seen[-2:, j])
            return words + say("explorer.outside", name=self._name(j), low=low, high=high)
        return words + say("explorer.odd_mix") if self._model.is_odd_mix(x) else words

    def _oddities(self) -> list[str]:
        repeats = [
            say("explorer.repeats", name=self._name(j), other=self._name(k))
            for k, j in self._model.repeats[:MOST_NOTES]
        ]
        if constant := self._model.constant:
            return [say("explorer.constant", names=", ".join(map(self._name, constant))), *repeats]
        return repeats

    def _name(self, j: int) -> str:
        return escape(self._names.features[j])

    def _amount(self, value: float, plus: str = "") -> str:
        return _sign(value, plus) + self._names.amount(value, 5)


def _sign(value: float, plus: str = "") -> str:
    return "−" if value < 0 else plus


def _notches(values: Array) -> list[float]:
    """Round numbers a little past the data's ends, and some of the data's own values."""
    low, high = padded(values.min(), values.max(), BEYOND_DATA)
    whole = bool((values == values.round()).all())
    locator = MaxNLocator(ROUND_NOTCHES, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
    grid = locator.tick_values(max(low, 0) if values.min() >= 0 else low, high)
    # Without this, 0.30000000000000004 would be a notch of its own beside the data's 0.3.
    return [float(f"{value:.12g}") for value in grid] + _spread_over(values, OWN_NOTCHES)


def _spread_over(values: Array, most: int) -> list[float]:
    distinct = np.unique(values)
    return distinct[np.linspace(0, len(distinct) - 1, most).round().astype(int)].tolist()
