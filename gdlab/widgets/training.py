"""The training explorer."""

import math
from collections.abc import Iterable

import ipywidgets as widgets
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import as_positive
from gdlab.maths.scaling import zscore_normalize_features
from gdlab.maths.surface import CostSurface, surface_of
from gdlab.maths.training import Training, stops
from gdlab.plots.features import by_strength, correlations, sample, what_is_shown
from gdlab.plots.names import named_data
from gdlab.plots.sheet import live_sheet
from gdlab.plots.training import TrainingView, sheet_height
from gdlab.widgets.alpha import zigzag_alpha
from gdlab.widgets.controls import Play, Slider, row
from gdlab.widgets.explorer import Explorer
from gdlab.widgets.knob import Knob
from gdlab.widgets.scene import Scene
from gdlab.wording.formatting import number, rounded
from gdlab.wording.language import fault, say

MOST_DOTS = 400  # each is sent again on every move
TELLING_STEP = 100  # of the still picture
FRAME_MS = 200
LESSON_ALPHA = 0.1


def explore_training(
    X: ArrayLike,
    y: ArrayLike,
    feature_names: Iterable[str] | None = None,
    *,
    alpha: float | None = None,
    race: bool = False,
    target_name: str | None = None,
) -> "TrainingExplorer":
    """A widget that plays a run from zero to its end: the predictions, and each parameter.

    `alpha` is a little under the stability limit unless given. With `race=True`, the
    same data runs alongside as z-scores, at α = 0.1 or half its limit if that is less.
    """
    X, y, names = named_data(X, y, feature_names, target_name)
    surface, rows = surface_of(X, y), sample(len(y), MOST_DOTS)
    runs = {"as_given": Training(surface, _stable(alpha, surface), X[rows])}
    if race:
        X_norm = zscore_normalize_features(X)[0]
        scaled = surface_of(X_norm, y)
        rate = min(LESSON_ALPHA, rounded(scaled.alpha_limit / 2, 1, math.floor))
        runs = {"before": runs["as_given"], "zscored": Training(scaled, rate, X_norm[rows])}
    column = by_strength(correlations(X, y))[0]
    sheet = live_sheet(sheet_height(len(surface.origin), race))
    view = TrainingView(sheet, runs, X[rows, column], y[rows], names.drawn_feature(column), names)
    return TrainingExplorer(runs, view, Scene(sheet, view.moving), what_is_shown(len(y), len(rows)))


def _stable(alpha: float | None, surface: CostSurface) -> float:
    if alpha is None:
        return zigzag_alpha(surface)
    if surface.diverges(alpha := as_positive(alpha, "alpha")):
        raise fault("inputs.unstable", alpha=number(alpha), limit=number(surface.alpha_limit, 3))
    return alpha


class TrainingExplorer(Explorer):
    def __init__(
        self, runs: dict[str, Training], view: TrainingView, scene: Scene, notes: str
    ) -> None:
        self._runs, self.view, self._notes = runs, view, notes
        ends = [step for run in self._runs.values() for step in (run.converges, run.arrives)]
        self.stops, self._shown = stops(max(ends), *ends), -1
        last = len(self.stops) - 1
        self.slider = Slider(0, 0, last, readout=False, description=say("explorer.step"))
        play = Play(value=0, min=0, max=last, interval=FRAME_MS)
        link = widgets.jslink((play, "value"), (self.slider, "value"))
        for control in (play, self.slider):  # whichever of the two the browser reports first
            control.observe(lambda change: self._go_to(change.new), "value")

        if any(run.near_zero for run in runs.values()):
            self._notes += "<br>" + say("explorer.near_zero")
        captions = "".join(
            f'.gdlab-explorer .fa-{icon}::after {{ content: "{words}" }}'
            for icon, words in (("play", say("explorer.play")), ("pause", say("explorer.pause")))
        )
        super().__init__([row(play, self.slider)], scene, captions)
        self.unseen.append(link)
        self._go_to(0)

    def knobs(self) -> list[Knob]:
        choices = [*map(number, self.stops)]
        return [
            Knob(say("explorer.step"), "slider", choices, self._telling(), self._go_to, plays=True)
        ]

    def still_picture(self) -> dict[str, str]:
        """Step 0 is where Play should start, but it would make a dull picture."""
        self.view.show(self.stops[self._shown or self._telling()])
        return super().still_picture()

    def _telling(self) -> int:
        return sum(step <= TELLING_STEP for step in self.stops) - 1

    def _go_to(self, notch: int) -> None:
        if notch != self._shown:
            self._shown = notch
            self.view.show(self.stops[notch])
            lines = [_standing(name, run, self.stops[notch]) for name, run in self._runs.items()]
            self.present(f"{'<br>'.join(lines)} {self._notes}")


def _standing(name: str, run: Training, step: float) -> str:
    state = "arrived" if step >= run.arrives else "settled" if step >= run.converges else "learning"
    words = say(f"explorer.{state}", converged=number(run.converges))
    return say(f"explorer.lane_{name}") + words
