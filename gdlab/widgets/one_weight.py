"""The one-weight explorer."""

import math
from functools import partial

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_column
from gdlab.maths.descent import descend
from gdlab.maths.history import History
from gdlab.maths.surface import surface_of
from gdlab.plots.features import sample, what_is_shown
from gdlab.plots.fit import typical_miss
from gdlab.plots.names import Names, named_data
from gdlab.plots.one_weight import OneWeightView, reach_of
from gdlab.plots.sheet import live_sheet
from gdlab.widgets.alpha import AlphaDial
from gdlab.widgets.controls import Button, group
from gdlab.widgets.dial import Dial
from gdlab.widgets.explorer import Explorer
from gdlab.widgets.knob import Knob
from gdlab.widgets.scene import Scene
from gdlab.wording.formatting import number, rounded
from gdlab.wording.language import fault, say

START_NOTCHES, START_REACH = 300, 1.3
# What a page records: gaps from the bottom in reaches, α as shares of the limit, and steps.
GAPS_ON_PAGE = (-0.6, -0.3, -0.1, 0, 0.1, 0.4, 0.8)
SHARES_ON_PAGE = (0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.65, 0.75, 0.85, 0.97, 1.06, 1.3)
STEPS_ON_PAGE = 6


def explore_one_weight(
    x: ArrayLike, y: ArrayLike, feature_name: str | None = None, *, target_name: str | None = None
) -> "OneWeightExplorer":
    """A widget for the model y = w × x: fit w by hand, or step downhill at any α."""
    as_column(x, "x")
    X, y, names = named_data(x, y, feature_name, target_name)
    if not X.any():
        raise fault("inputs.all_zero")
    return OneWeightExplorer(X, y, names)


class OneWeightExplorer(Explorer):
    def __init__(self, X: Array, y: Array, names: Names) -> None:
        self._surface = surface = surface_of(X, y).without(1)
        self._names, self.steps = names, 0
        best, reach, limit = surface.best[0], reach_of(surface), surface.alpha_limit
        locator = MaxNLocator(START_NOTCHES, steps=[1, 2, 5, 10])
        grid = locator.tick_values(best - START_REACH * reach, best + START_REACH * reach)
        notches = [float(f"{w:.6g}") for w in grid]
        self.start = Dial(say("explorer.start"), notches, 0.0, partial(self._take, 0))
        span = rounded(limit / 100, 1), rounded(2 * limit, 1)
        self.alpha = AlphaDial(span, [], rounded(limit / 9, 1), self._run_again)
        step = Button(say("explorer.take_step"), lambda: self._take(self.steps + 1))
        again = Button(say("explorer.start_again"), partial(self.start.set, 0.0))

        rows, sheet = sample(len(y)), live_sheet(340)
        self._note = what_is_shown(len(y), len(rows))
        self.view = OneWeightView(sheet, X[rows, 0], y[rows], surface, names)
        controls = [group("row", self.start), group("row", self.alpha, step, again)]
        super().__init__(controls, Scene(sheet, self.view.moving))

    def _take(self, steps: int) -> None:
        self.steps = steps

    def _run_again(self) -> None:
        self.steps = max(self.steps, 1)  # or α would seem to do nothing

    def draw(self) -> str:
        surface = self._surface
        hist = descend(surface, self.steps, self.alpha.value, start=np.array([self.start.value]))
        weights = hist.parameters[:, 0]
        slope = float(surface.own_curvatures[0]) * float(weights[-1] - surface.best[0])
        self.view.show(weights, hist.cost, slope)
        facts = say(
            "explorer.one_weight",
            step=hist.iteration[-1],
            w=number(weights[-1]),
            cost=number(hist.cost[-1], 3),
            slope=number(slope, 3) if not self._is_level(slope) else "0",
            miss=self._names.amount(typical_miss(hist.cost[-1])),
        )
        return f"{facts}<br>{self._verdict(hist)} {self._note}"

    def _is_level(self, slope: float) -> bool:
        """Whether the slope is only rounding."""
        return abs(slope) < 1e-9 * self._surface.own_curvatures[0] * reach_of(self._surface)

    def _verdict(self, hist: History) -> str:
        if hist.ending == "overflow":
            return say("explorer.overflowed")
        if hist.cost[-1] - self._surface.min_cost <= self._surface.tolerance:
            return say("explorer.at_bottom")
        return say("explorer.blowing_up") if hist.cost[-1] > hist.cost[0] * (1 + 1e-9) else ""

    def knobs(self) -> list[Knob]:
        surface, start = self._surface, self.start
        spots = surface.best[0] + reach_of(surface) * np.array(GAPS_ON_PAGE)
        starts = sorted({0.0, *(float(start.notches[start.notch(w)]) for w in spots)})
        alphas = [rounded(share * surface.alpha_limit, 2) for share in SHARES_ON_PAGE]
        alphas[int(np.abs(np.log(alphas) - math.log(self.alpha.value)).argmin())] = self.alpha.value
        counts = [*map(str, range(STEPS_ON_PAGE + 1))]
        return [
            start.knob(starts),
            self.alpha.knob(alphas),
            Knob(say("explorer.steps"), "slider", counts, 0, self._take, steps=True),
        ]
