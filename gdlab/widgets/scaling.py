"""The scaling explorer."""

import math
from collections.abc import Iterable
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from gdlab.maths.descent import descend
from gdlab.maths.scaling import VERSIONS
from gdlab.maths.surface import CostSurface, surface_of
from gdlab.plots.contours import PATH_STEPS, ContourView, valley_pair
from gdlab.plots.convergence import ForecastView
from gdlab.plots.lettering import worded
from gdlab.plots.names import Names, named_data
from gdlab.plots.sheet import HALF, live_sheet
from gdlab.runs.report import alpha_and_limit
from gdlab.widgets.alpha import AlphaDial, zones
from gdlab.widgets.controls import button, row
from gdlab.widgets.explorer import Explorer
from gdlab.widgets.knob import Knob
from gdlab.widgets.scene import Scene
from gdlab.wording.formatting import number, rounded
from gdlab.wording.language import say

SHARES_ON_PAGE = np.arange(1, 25) / 20  # of the limit


def explore_scaling(
    X: ArrayLike, y: ArrayLike, feature_names: Iterable[str] | None = None
) -> "ScalingExplorer":
    """A widget that compares the scalers: path, stability limit and steps needed."""
    X, y, names = named_data(X, y, feature_names)
    return ScalingExplorer(
        {
            name: surface_of(scale(X), y)
            for name, scale in VERSIONS.items()
            if name not in ("centred", "divided")
        },
        names,
    )


class ScalingExplorer(Explorer):
    def __init__(self, surfaces: dict[str, CostSurface], names: Names) -> None:
        self._surfaces, self._surface = surfaces, surfaces["none"]
        halves = [surface.alpha_limit / 2 for surface in surfaces.values()]
        span = rounded(min(halves) / 10, 1), rounded(4 * max(halves), 1)
        self.alpha = AlphaDial(span, halves, halves[0], self._update)
        # Plain buttons reach the kernel in the order of the clicks; ToggleButtons may not.
        self._scalers = {
            name: button(say(f"report.scaler_{name}"), partial(self._choose_scaler, name))
            for name in surfaces
        }
        half = button(say("explorer.half_limit"), lambda: self._take_share(0.5))
        choices = [(name, j) for j, name in enumerate([*names.features, "b"])]
        self._axes = [
            widgets.Dropdown(options=choices, value=j, description=say(f"explorer.{axis}"))
            for j, axis in zip(valley_pair(self._surface), ["across", "up"], strict=True)
        ]
        for menu in self._axes:
            menu.observe(self._chose_feature, "value")

        sheet = live_sheet(340)
        left, right = sheet.halves()
        slowest = max(map(CostSurface.steps_to_converge, surfaces.values(), halves))
        self.contours = ContourView(left, names)
        self.forecast = ForecastView(right, self._surface, min(max(20.0 * slowest, 1e4), 1e100))
        sheet.key(self.contours.key, HALF / 2)
        sheet.key(self.forecast.key, 1.5 * HALF)
        scene = Scene(sheet, [self.contours.path, *self.forecast.moving], changing=left)
        super().__init__([self.alpha, row(*self._scalers.values(), half, *self._axes)], scene)
        self._choose_scaler("none")

    def knobs(self) -> list[Knob]:
        """A page offers α as a share of the limit, which suits every scaler."""
        half = SHARES_ON_PAGE.tolist().index(0.5)

        def choose_scaler(place: int) -> None:
            share = round(self.alpha.value / self._surface.alpha_limit, 6)
            self._choose_scaler(list(self._scalers)[place])
            self._take_share(share)

        labels = [control.description for control in self._scalers.values()]
        return [
            Knob(say("report.scaler"), "buttons", labels, 0, choose_scaler),
            Knob(
                "α",
                "slider",
                [say("explorer.of_limit", share=f"{share:.0%}") for share in SHARES_ON_PAGE],
                half,
                lambda notch: self._take_share(float(SHARES_ON_PAGE[notch])),
                presets={say("explorer.half_limit"): half},
                zones=zones(SHARES_ON_PAGE * self._surface.alpha_limit, self._surface),
            ),
        ]

    def _take_share(self, share: float) -> None:
        self.alpha.set(share * self._surface.alpha_limit)

    def _choose_scaler(self, chosen: str) -> None:
        self._surface = self._surfaces[chosen]
        self._survey()
        self.alpha.colour_for(self._surface)
        for name, control in self._scalers.items():
            control.button_style = "primary" if name == chosen else ""

    def _chose_feature(self, change: Any) -> None:
        other = self._axes[change.owner is self._axes[0]]
        if other.value == change.new:
            other.value = change.old  # swaps the axes, and comes back here to draw
        else:
            self._survey()

    def _survey(self) -> None:
        pair = self._axes[0].value, self._axes[1].value
        self.contours.survey(self._surface, pair, worded("others_held"))
        self.scene.redraw()
        self._update()

    def _update(self, complaint: str = "") -> None:
        alpha = self.alpha.value
        self.contours.show(alpha)
        self.forecast.show(descend(self._surface, PATH_STEPS, alpha))
        self.present(complaint + _words(self._surface, self.contours.slice, alpha))


def _words(surface: CostSurface, drawn: CostSurface, alpha: float) -> str:
    alpha_text, limit = alpha_and_limit(alpha, surface)
    needed = surface.steps_to_converge(alpha)
    if not surface.diverges(alpha):
        outcome = "needs" if needed < math.inf else "never"
    else:
        outcome = "diverges" if drawn.diverges(alpha) else "only_full_diverges"
    forecast = say(f"explorer.{outcome}", alpha=alpha_text, steps=number(needed))
    if outcome == "needs" and surface.overshoots(alpha) and not drawn.overshoots(alpha):
        forecast += say("explorer.only_full_overshoots")
    return f"{say('explorer.limit', limit=limit)}<br>{forecast}"
