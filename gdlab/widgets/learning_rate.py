"""The α explorer."""

import math
from collections.abc import Iterable
from functools import partial

import ipywidgets as widgets
from numpy.typing import ArrayLike

from gdlab.maths.descent import History, descend
from gdlab.maths.surface import CostSurface, surface_of
from gdlab.plots.bowl import BowlView
from gdlab.plots.gauge import GaugeView
from gdlab.plots.names import Names, named_data
from gdlab.plots.style import PINNED, legend
from gdlab.runs.report import sentence
from gdlab.widgets.alpha import AlphaControl
from gdlab.widgets.explorer import Explorer, button, labelled, row
from gdlab.widgets.scene import Scene, live_figure
from gdlab.wording.formatting import number, rounded
from gdlab.wording.language import say

FRAME_STEPS = (10, 50, 200)  # drawn beforehand, so that dragging the steps never waits for axes
FRAME_HEIGHT = 2.2  # times the starting cost


def explore_learning_rate(
    X: ArrayLike, y: ArrayLike, feature_names: Iterable[str] | None = None
) -> "LearningRateExplorer":
    """A widget that runs gradient descent again whenever α moves."""
    X, y, names = named_data(X, y, feature_names)
    return LearningRateExplorer(surface_of(X, y), names)


class LearningRateExplorer(Explorer):
    def __init__(self, surface: CostSurface, names: Names) -> None:
        self._surface, self._names = surface, names
        self._pinned: History | None = None
        limit = surface.alpha_limit
        self._range = rounded(limit / 60, 1, math.floor), rounded(2 * limit, 1, math.ceil)
        self._frames = {steps: self._frame(steps) for steps in FRAME_STEPS}
        presets = {
            "too_small": rounded(limit / 9, 1),
            "zigzag": rounded(0.97 * limit, 2, math.floor),
            "too_large": rounded(1.06 * limit, 2, math.ceil),
        }
        self._alpha = AlphaControl(presets["too_small"], *self._range, 0.002, self._update)
        self._steps = widgets.IntSlider(
            10, 1, FRAME_STEPS[-1], **labelled(say("explorer.steps"), flex="1 1 220px")
        )
        self._steps.observe(lambda _: self._update(), "value")
        buttons = [
            button(say(f"explorer.{name}", alpha=number(alpha)), partial(self._alpha.set, alpha))
            for name, alpha in presets.items()
        ]
        self._pin = button(say("explorer.pin"), self._toggle_pin)
        super().__init__([self._alpha.widget, row(self._steps, *buttons, self._pin)])
        self._update()

    def _toggle_pin(self) -> None:
        self._pinned = None if self._pinned else self._hist
        self._pin.description = say("explorer.unpin" if self._pinned else "explorer.pin")
        self._update()

    def _update(self) -> None:
        self._hist = hist = descend(self._surface, self._steps.value, self._alpha.value)
        longest = max(self._steps.value, self._pinned.iteration[-1] if self._pinned else 0)
        steps = next(steps for steps in FRAME_STEPS if steps >= longest)
        scene, bowl, gauge = self._frames[steps]
        # A run far out of the frame would take its bowl with it, so hold the last step in view.
        in_view = hist.parameters[hist.cost <= FRAME_HEIGHT * self._surface.start_cost]
        bowl.show(hist, in_view[-1], self._pinned)
        gauge.show(hist.alpha)
        self.present(scene, self._words(hist))

    def _frame(self, steps: int) -> tuple[Scene, BowlView, GaugeView]:
        figure = live_figure(350)
        strip = figure.add_axes((0.09, 0.925, 0.88, 0.06))
        left, right = figure.subplots(1, 2, sharey=True)
        figure.subplots_adjust(left=0.09, right=0.97, bottom=0.19, top=0.775, wspace=0.08)
        top = FRAME_HEIGHT * self._surface.start_cost
        bowl = BowlView(left, right, self._surface, self._names, steps, top)
        gauge = GaugeView(strip, self._surface.alpha_limit, *self._range)
        bowl.key[-1].set_label("bowl, other parameters as at the last step in view")
        legend(figure, handles=bowl.key, loc="lower center", ncols=3, borderaxespad=0)
        return Scene(figure, [*bowl.moving, *gauge.moving]), bowl, gauge

    def _words(self, hist: History) -> str:
        share = 100 * hist.alpha / self._surface.alpha_limit
        digits = 6 if abs(share - 100) < 1 else 3
        words = say("explorer.standing", alpha=number(hist.alpha), share=number(share, digits))
        if pinned := self._pinned:
            words += f' <b style="color:{PINNED}">╍╍</b> ' + say(
                "explorer.pinned",
                alpha=number(pinned.alpha),
                steps=pinned.iteration[-1],
                cost=number(pinned.cost[-1]),
            )
        return f"{words}<br>{sentence(hist)}"
