"""The prediction explorer."""

from collections.abc import Iterable
from functools import partial
from html import escape

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_array, as_per_feature
from gdlab.maths.prediction import FittedModel
from gdlab.plots.axes import padded
from gdlab.plots.features import PANELS_ACROSS, sample, what_is_shown
from gdlab.plots.house import HouseView
from gdlab.plots.names import Names, named_data
from gdlab.plots.sheet import live_sheet
from gdlab.widgets.controls import Menu, Switch, group, labelled, text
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
    start: ArrayLike | None = None,
    target_name: str | None = None,
) -> "PredictionExplorer":
    """A widget that follows one new row from raw values to the best model's prediction.

    It opens on the row `start`, or else on a typical row of X.
    """
    X, y, names = named_data(X, y, feature_names, target_name)
    if start is not None:
        start = as_per_feature(as_array(start, "start"), "start", X.shape[1])
    return PredictionExplorer(X, y, names, start)


class PredictionExplorer(Explorer):
    def __init__(self, X: Array, y: Array, names: Names, opening: Array | None) -> None:
        self._model, self._names = FittedModel(X, y), names
        rows = sample(len(y))
        self._seen = np.vstack([X[rows], self._model.lowest, self._model.highest])
        self._row = self._model.typical_row(X[rows]) if opening is None else opening.copy()
        self._notes = " ".join([*self._oddities()[:MOST_NOTES], what_is_shown(len(y), len(rows))])
        order = self._model.by_influence()
        self._others = order[PANELS_ACROSS:]
        self._tabled = order[: PANELS_ACROSS + 1]  # the last of five is whichever the menu names
        self.dials = [
            Dial(*self._quantity(j), partial(self._read_dial, place))
            for place, j in enumerate(self._tabled)
        ]
        self.forget = Switch()
        switches = [labelled(self.forget, text(say("explorer.forget")))]
        if self._others:
            self._menu = Menu([names.features[j] for j in self._others], 0, self._choose_other)
            switches.append(labelled(text(say("explorer.another")), self._menu))

        sheet = live_sheet(215)
        drawn = zip(order[:PANELS_ACROSS], self.dials, strict=False)
        ranges = {j: (dial.notches[0], dial.notches[-1]) for j, dial in drawn}
        self.view = HouseView(sheet, X[rows], y[rows], ranges, names)
        controls = [group("row", *self.dials), group("row", *switches)]
        super().__init__(controls, Scene(sheet, self.view.moving))

    def knobs(self) -> list[Knob]:
        sliders = [
            dial.knob(sorted({*_spread_over(self._seen[:, j], NOTCHES_ON_PAGE), dial.value}))
            for j, dial in zip(self._tabled[:PANELS_ACROSS], self.dials, strict=False)
        ]
        forget = Knob(say("explorer.forget"), "switch", ["", ""], 0, self.forget.act)
        return [*sliders, forget]

    def _quantity(self, j: int) -> tuple[str, list[float], float]:
        return self._names.features[j], _notches(self._seen[:, j]), float(self._row[j])

    def _read_dial(self, place: int) -> None:
        self._row[self._tabled[place]] = self.dials[place].value

    def _choose_other(self, place: int) -> None:
        self._menu.place, self._tabled[-1] = place, self._others[place]
        self.dials[-1].aim(*self._quantity(self._tabled[-1]))

    def draw(self) -> str:
        x = self._row
        fed = x if self.forget.is_on else self._model.scaled(x)
        added = fed * self._model.w
        prediction = added.sum() + self._model.b
        self.view.show(x, prediction)
        return self._summary(x, prediction) + self._table(x, fed, added) + self._notes

    def _table(self, x: Array, fed: Array, added: Array) -> str:
        steps = ["feature", "raw", "unscaled" if self.forget.is_on else "scaled", "weight", "adds"]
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
        if self.forget.is_on:
            return words + say("explorer.forgot")
        if outside := self._model.out_of_range(x):
            j = outside[0]
            low, high = map(self.dials[0].text, self._seen[-2:, j])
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
