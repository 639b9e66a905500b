"""The scaling explorer."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import ipywidgets as widgets
from numpy.typing import ArrayLike

from gdlab.maths.descent import descend
from gdlab.maths.scaling import (
    max_scale_features,
    mean_normalize_features,
    zscore_normalize_features,
)
from gdlab.maths.surface import CostSurface, surface_of
from gdlab.plots.contours import PATH_STEPS, ContourView
from gdlab.plots.convergence import ForecastView
from gdlab.plots.names import Names, named_data
from gdlab.plots.style import legend
from gdlab.runs.report import alpha_and_limit
from gdlab.widgets.alpha import AlphaControl
from gdlab.widgets.explorer import Explorer, button, labelled, row
from gdlab.widgets.scene import Scene, live_figure
from gdlab.wording.formatting import number, rounded
from gdlab.wording.language import say

SCALERS = {
    "max": max_scale_features,
    "mean": mean_normalize_features,
    "z-score": zscore_normalize_features,
}
FRAMES_KEPT = 8


def explore_scaling(
    X: ArrayLike, y: ArrayLike, feature_names: Iterable[str] | None = None
) -> "ScalingExplorer":
    """A widget that compares the scalers: path, stability limit and steps needed."""
    X, y, names = named_data(X, y, feature_names)
    scaled = {name: surface_of(scaler(X)[0], y) for name, scaler in SCALERS.items()}
    return ScalingExplorer({"none": surface_of(X, y), **scaled}, names)


class ScalingExplorer(Explorer):
    def __init__(self, surfaces: dict[str, CostSurface], names: Names) -> None:
        self._surfaces, self._names = surfaces, names
        self._frame = lru_cache(FRAMES_KEPT)(self._draw_frame)
        limits = [surface.alpha_limit for surface in surfaces.values()]
        slowest = max(surface.steps_at_half_limit for surface in surfaces.values())
        self._horizon = min(max(20 * slowest, 1e4), 1e30)

        self._scaler = widgets.ToggleButtons(
            options=[(say(f"explorer.scaler_{name}"), name) for name in surfaces],
            style={"button_width": "auto"},
        )
        self._scaler.observe(lambda _: self._update(), "value")
        low, high = rounded(min(limits) / 20, 1), rounded(2 * max(limits), 1)
        self._alpha = AlphaControl(self._half_limit(), low, high, 0.01, self._update)
        half = button(say("explorer.half_limit"), lambda: self._alpha.set(self._half_limit()))
        # With one feature, the second axis is b.
        choices = names.features if len(names.features) > 1 else [*names.features, "b"]
        self._axes = [
            widgets.Dropdown(
                options=[(name, j) for j, name in enumerate(choices)],
                value=place,
                **labelled(say(f"explorer.{axis}"), width="190px"),
            )
            for place, axis in enumerate(["across", "up"])
        ]
        for menu in self._axes:
            menu.observe(self._chose_feature, "value")
        super().__init__([self._alpha.widget, row(self._scaler, half, *self._axes)])
        self._update()

    def _half_limit(self) -> float:
        return rounded(self._surfaces[self._scaler.value].alpha_limit / 2, 4)

    def _chose_feature(self, change: Any) -> None:
        other = self._axes[change.owner is self._axes[0]]
        if other.value == change.new:
            other.value = change.old  # swaps the axes, and comes back here to draw
        else:
            self._update()

    def _update(self) -> None:
        surface, alpha = self._surfaces[self._scaler.value], self._alpha.value
        pair = self._axes[0].value, self._axes[1].value
        scene, contours, forecast = self._frame(self._scaler.value, pair)
        contours.show(alpha)
        forecast.show(descend(surface, PATH_STEPS, alpha))
        self.present(scene, _words(surface, contours.slice, alpha))

    def _draw_frame(
        self, scaler: str, pair: tuple[int, int]
    ) -> tuple[Scene, ContourView, ForecastView]:
        surface, figure = self._surfaces[scaler], live_figure(350)
        left, right = figure.subplots(1, 2)
        figure.subplots_adjust(left=0.09, right=0.97, bottom=0.2, top=0.92, wspace=0.25)
        title = f"Scaler: {scaler}. Other parameters held at their best"
        contours = ContourView(left, surface, pair, self._names, title)
        forecast = ForecastView(right, surface, self._horizon)
        key = contours.key + forecast.key
        legend(figure, handles=key, loc="lower center", ncols=len(key), borderaxespad=0)
        return Scene(figure, [*contours.moving, *forecast.moving]), contours, forecast


def _words(surface: CostSurface, drawn: CostSurface, alpha: float) -> str:
    alpha_text, limit = alpha_and_limit(alpha, surface)
    needed = surface.steps_to_converge(alpha)
    if not surface.diverges(alpha):
        outcome = "needs" if needed < math.inf else "never"
    else:
        outcome = "diverges" if drawn.diverges(alpha) else "only_full_diverges"
    shape = say("explorer.shape", limit=limit, condition=number(surface.condition_number, 3))
    return f"{shape}<br>" + say(f"explorer.{outcome}", alpha=alpha_text, steps=number(needed))
