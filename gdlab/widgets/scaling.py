"""The scaling explorer."""

import math
from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from gdlab.maths.descent import descend
from gdlab.maths.scaling import VERSIONS
from gdlab.maths.surface import CostSurface, surface_of
from gdlab.plots.contours import PATH_STEPS, ContourView, valley_pair
from gdlab.plots.lettering import worded
from gdlab.plots.names import Names, named_data
from gdlab.plots.progress import ProgressView, bars_panel, notes_on_bars, with_bars
from gdlab.plots.sheet import BELOW, HALF, LEFT, LINE, RIGHT, live_sheet
from gdlab.runs.report import alpha_and_limit
from gdlab.widgets.alpha import AlphaDial, zones
from gdlab.widgets.controls import Button, Menu, group, labelled, text
from gdlab.widgets.explorer import Explorer
from gdlab.widgets.knob import Knob
from gdlab.widgets.scene import Scene
from gdlab.wording.formatting import number, rounded
from gdlab.wording.language import say

SCALERS = ("none", "max", "mean", "z-score")
SHARES_ON_PAGE = np.arange(1, 25) / 20  # of the limit


def explore_scaling(
    X: ArrayLike, y: ArrayLike, feature_names: Iterable[str] | None = None
) -> "ScalingExplorer":
    """A widget that compares the scalers: path, stability limit and steps needed."""
    X, y, names = named_data(X, y, feature_names)
    return ScalingExplorer({name: surface_of(VERSIONS[name](X), y) for name in SCALERS}, names)


class ScalingExplorer(Explorer):
    def __init__(self, surfaces: dict[str, CostSurface], names: Names) -> None:
        self._surfaces = surfaces
        halves = [surface.alpha_limit / 2 for surface in surfaces.values()]
        span = rounded(min(halves) / 10, 1), rounded(4 * max(halves), 1)
        self.alpha = AlphaDial(span, halves, halves[0])
        self._scalers = {
            name: Button(say(f"report.scaler_{name}"), partial(self._choose_scaler, name))
            for name in surfaces
        }
        self._choose_scaler("none")
        half = Button(say("explorer.half_limit"), partial(self._take_share, 0.5))
        self._axes = [
            Menu([*names.features, "b"], j, partial(self._choose_parameter, axis))
            for axis, j in enumerate(valley_pair(self._surface))
        ]
        across = labelled(text(say("explorer.across")), self._axes[0])
        up = labelled(text(say("explorer.up")), self._axes[1])

        sheet = live_sheet(340)
        top = sheet.height - LINE
        left = sheet.panel(LEFT, HALF - RIGHT, BELOW + LINE, top)
        self.contours, self._surveyed = ContourView(left, names), object()
        title = worded("full_model", steps=PATH_STEPS)
        shown = with_bars(self._surface)
        self.progress = ProgressView(bars_panel(sheet, HALF, top), names, shown, title)
        self._notes = notes_on_bars(list(surfaces.values()))
        sheet.key(self.contours.key, HALF / 2)
        scene = Scene(sheet, [self.contours.path, self.progress.bars], changing=left)
        row = group("row", *self._scalers.values(), half, across, up)
        super().__init__([self.alpha, row], scene)

    def knobs(self) -> list[Knob]:
        """A page offers α as a share of the limit, which suits every scaler."""
        half = SHARES_ON_PAGE.tolist().index(0.5)

        def choose_scaler(place: int) -> None:
            share = round(self.alpha.value / self._surface.alpha_limit, 6)
            self._choose_scaler(list(self._scalers)[place])
            self._take_share(share)

        labels = [control.label for control in self._scalers.values()]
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
        self.alpha.colour_for(self._surface)
        for name, control in self._scalers.items():
            control.is_chosen = name == chosen

    def _choose_parameter(self, axis: int, parameter: int) -> None:
        menu, other = self._axes[axis], self._axes[1 - axis]
        if other.place == parameter:
            other.place = menu.place
        menu.place = parameter

    def draw(self) -> str:
        surface, alpha = self._surface, self.alpha.value
        pair = self._axes[0].place, self._axes[1].place
        if self._surveyed != (surface, pair):
            self._surveyed = surface, pair
            self.contours.survey(surface, pair, worded("others_held"))
            self.scene.redraw()
        self.contours.show(alpha)
        self.progress.show(surface, descend(surface, PATH_STEPS, alpha).parameters[-1])
        return f"{_words(surface, self.contours.slice, alpha)} {self._notes}"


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
