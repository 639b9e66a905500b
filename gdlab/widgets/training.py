"""The training explorer."""

import math
from collections.abc import Iterable
from typing import Literal

from numpy.typing import ArrayLike

from gdlab.inputs.arrays import as_positive
from gdlab.maths.scaling import zscore_normalize_features
from gdlab.maths.surface import CostSurface, surface_of
from gdlab.maths.training import Training, stops
from gdlab.plots.features import sample, what_is_shown
from gdlab.plots.names import named_data
from gdlab.plots.progress import notes_on_bars
from gdlab.plots.training import TrainingView
from gdlab.widgets.alpha import zigzag_alpha
from gdlab.widgets.controls import Play, Slider, group, text
from gdlab.widgets.explorer import Explorer
from gdlab.widgets.knob import Knob
from gdlab.widgets.scene import Scene
from gdlab.wording.formatting import number, rounded
from gdlab.wording.language import fault, say

MOST_DOTS = 400  # each is sent again on every move
TELLING_STEP = 100  # of the still picture
LESSON_ALPHA = 0.1


def explore_training(
    X: ArrayLike,
    y: ArrayLike,
    feature_names: Iterable[str] | None = None,
    *,
    alpha: float | Literal["half"] | None = None,
    race: bool = False,
    target_name: str | None = None,
) -> "TrainingExplorer":
    """A widget that plays a run from zero to its end: the predictions, and each parameter.

    `alpha` is a little under the stability limit unless given. With `race=True`, the
    same data runs alongside as z-scores, at α = 0.1 or half its limit if that is less.
    With `alpha="half"`, each run takes half of its own limit.
    """
    X, y, names = named_data(X, y, feature_names, target_name)
    surface, rows = surface_of(X, y), sample(len(y), MOST_DOTS)
    runs = {"as_given": Training(surface, _stable(alpha, surface), X[rows])}
    if race:
        X_norm = zscore_normalize_features(X)[0]
        scaled = surface_of(X_norm, y)
        rate = scaled.alpha_limit / 2
        if alpha != "half":
            rate = min(LESSON_ALPHA, rounded(rate, 1, math.floor))
        runs = {"before": runs["as_given"], "zscored": Training(scaled, rate, X_norm[rows])}
    view = TrainingView(runs, X[rows], y[rows], names)
    return TrainingExplorer(runs, view, what_is_shown(len(y), len(rows)))


def _stable(alpha: object, surface: CostSurface) -> float:
    if alpha == "half":
        return surface.alpha_limit / 2
    if alpha is None:
        return zigzag_alpha(surface)
    if surface.diverges(rate := as_positive(alpha, "alpha")):
        raise fault("inputs.unstable", alpha=number(rate), limit=number(surface.alpha_limit, 3))
    return rate


class TrainingExplorer(Explorer):
    def __init__(self, runs: dict[str, Training], view: TrainingView, note: str) -> None:
        self._runs, self.view = runs, view
        ends = [step for run in runs.values() for step in (run.converges, run.arrives)]
        self.stops = stops(max(ends), *ends)
        self.slider = Slider(0, 0, len(self.stops) - 1)
        self._notes = f"{note} {notes_on_bars([run.surface for run in runs.values()])}"
        controls = group("row", Play(self.slider), text(say("explorer.step")), self.slider)
        super().__init__([controls], Scene(view.sheet, view.moving))

    def draw(self) -> str:
        step = self.stops[self.slider.value]
        self.view.show(step)
        lines = [_standing(name, run, step) for name, run in self._runs.items()]
        return f"{'<br>'.join(lines)} {self._notes}"

    def knobs(self) -> list[Knob]:
        label, choices = say("explorer.step"), [*map(number, self.stops)]
        return [Knob(label, "slider", choices, self._telling(), self.slider.act, plays=True)]

    def still_picture(self) -> dict[str, str]:
        """Step 0 is where Play should start, but it would make a dull picture."""
        self.view.show(self.stops[self.slider.value or self._telling()])
        return self.scene.sheet.picture()

    def _telling(self) -> int:
        return sum(step <= TELLING_STEP for step in self.stops) - 1


def _standing(name: str, run: Training, step: float) -> str:
    state = "arrived" if step >= run.arrives else "settled" if step >= run.converges else "learning"
    words = say(f"explorer.{state}", converged=number(run.converges))
    return say(f"explorer.lane_{name}") + words
