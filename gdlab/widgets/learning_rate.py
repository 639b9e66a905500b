"""The α explorer."""

import math
from collections.abc import Iterable
from functools import partial

from numpy.typing import ArrayLike

from gdlab.maths.descent import descend
from gdlab.maths.history import History
from gdlab.maths.surface import CostSurface, surface_of
from gdlab.plots.bowl import BowlView
from gdlab.plots.names import Names, named_data
from gdlab.plots.sheet import live_sheet
from gdlab.plots.style import PINNED
from gdlab.runs.report import alpha_and_limit, sentence
from gdlab.widgets.alpha import AlphaDial, zigzag_alpha
from gdlab.widgets.controls import Button, Slider, group, text
from gdlab.widgets.explorer import Explorer
from gdlab.widgets.knob import Knob
from gdlab.widgets.scene import Scene
from gdlab.wording.formatting import number, rounded
from gdlab.wording.language import say

FRAME_STEPS = (10, 50, 200)  # few, so that dragging the steps seldom redraws an axis
FRAME_HEIGHT = 2.2  # times the starting cost


def explore_learning_rate(
    X: ArrayLike, y: ArrayLike, feature_names: Iterable[str] | None = None
) -> "LearningRateExplorer":
    """A widget that runs gradient descent again whenever α moves."""
    X, y, names = named_data(X, y, feature_names)
    return LearningRateExplorer(surface_of(X, y), names)


class LearningRateExplorer(Explorer):
    def __init__(self, surface: CostSurface, names: Names) -> None:
        self._surface, self._steps_in_frame = surface, 0
        self._pinned: History | None = None
        limit = surface.alpha_limit
        rates = {
            "too_small": rounded(limit / 9, 1),
            "zigzag": zigzag_alpha(surface),
            "too_large": rounded(1.06 * limit, 2, math.ceil),
        }
        self._presets = {say(f"explorer.{name}", alpha=number(a)): a for name, a in rates.items()}
        span = rounded(limit / 20, 1, math.floor), rounded(2 * limit, 1, math.ceil)
        exact = [*rates.values(), limit / 2, rounded(limit, 3, math.floor)]
        self.alpha = AlphaDial(span, exact, rates["too_small"])
        self.alpha.colour_for(surface)
        self.steps = Slider(10, 1, FRAME_STEPS[-1], readout=True)
        presets = [Button(label, partial(self.alpha.set, a)) for label, a in self._presets.items()]
        self._pin = Button(say("explorer.pin"), self._toggle_pin)

        sheet = live_sheet(340)
        self.view = BowlView(sheet, surface, names, FRAME_HEIGHT * surface.start_cost)
        scene = Scene(sheet, self.view.moving, changing=self.view.left)
        row = group("row", *presets, self._pin, text(say("explorer.steps")), self.steps)
        super().__init__([self.alpha, row], scene)

    def knobs(self) -> list[Knob]:
        alphas = self.alpha.notches.tolist()
        presets = {label: alphas.index(alpha) for label, alpha in self._presets.items()}
        return [self.alpha.knob(alphas, presets=presets, zones=self.alpha.zones)]

    def _toggle_pin(self) -> None:
        self._pinned = None if self._pinned else self._run()
        self._pin.label = say("explorer.unpin" if self._pinned else "explorer.pin")

    def _run(self) -> History:
        return descend(self._surface, self.steps.value, self.alpha.value)

    def draw(self) -> str:
        longest = max(self.steps.value, self._pinned.iteration[-1] if self._pinned else 0)
        needed = next(steps for steps in FRAME_STEPS if steps >= longest)
        if needed != self._steps_in_frame:
            self._steps_in_frame = needed
            self.view.reach_step(needed)
            self.scene.redraw()
        hist = self._run()
        self.view.show(hist, self._pinned)
        return self._words(hist)

    def _words(self, hist: History) -> str:
        share = 100 * hist.alpha / self._surface.alpha_limit
        words = say(
            "explorer.standing",
            alpha=number(hist.alpha),
            share=number(share, 6 if abs(share - 100) < 1 else 3),
            limit=alpha_and_limit(hist.alpha, self._surface)[1],
        )
        if pinned := self._pinned:
            words += f' <b style="color:{PINNED}">╍╍</b> ' + say(
                "explorer.pinned",
                alpha=number(pinned.alpha),
                steps=pinned.iteration[-1],
                cost=number(pinned.cost[-1]),
            )
        return f"{words}<br>{sentence(hist)}"
