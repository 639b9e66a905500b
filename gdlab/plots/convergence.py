"""How far runs are from the minimum cost, on logarithmic axes."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_positive
from gdlab.maths.history import History, as_history
from gdlab.maths.surface import CostSurface
from gdlab.plots.axes import dress
from gdlab.plots.lettering import drawable, shortened, worded
from gdlab.plots.sheet import BELOW, LEFT, WIDTH, new_sheet
from gdlab.plots.style import INK, MINIMUM, RUN, SURFACE, UNSTABLE
from gdlab.plots.trail import Trail
from gdlab.wording.formatting import number
from gdlab.wording.language import fault

DOTTED: dict[str, Any] = {"linestyle": ":", "linewidth": 2.5}
KEY_LEFT = 630
TINY = 1e-300  # stands in for zero, which has no place on a logarithmic axis


def plot_convergence(runs: Mapping[str, History], forecast_to: float | None = None) -> None:
    """Draw each labelled run's distance from the minimum cost against iteration.

    With `forecast_to`, a dotted forecast continues each run as far as that step.
    """
    if not isinstance(runs, Mapping) or not runs:
        raise fault("inputs.runs")
    histories = [as_history(hist) for hist in runs.values()]
    horizon = 0.0 if forecast_to is None else as_positive(forecast_to, "forecast_to")
    sheet = new_sheet(330)
    ax = sheet.panel(LEFT, KEY_LEFT - 10, BELOW, sheet.height - 10)
    longest = max(horizon, *(hist.iteration[-1] for hist in histories))
    goal = min(hist.surface.tolerance for hist in histories)
    goal_line = _frame(ax, max(hist.cost[0] for hist in histories), goal, longest)
    key: list[Line2D] = []
    for label, hist, dash in zip(runs, histories, cycle(["-", "--", "-."])):
        colour = UNSTABLE if hist.verdict == "diverging" else INK if dash == "--" else RUN
        name = shortened(drawable(str(label), f"α = {number(hist.alpha)}"), 30)
        needed = hist.surface.steps_to_converge(hist.alpha, hist.parameters[0])
        if needed <= max(horizon, hist.iteration[-1]):
            name += "\n" + worded("converges", step=number(needed))
        key.append(Trail(ax, color=colour, linestyle=dash, label=name))
        key[-1].set_data(*_as_run(hist))
        if horizon > hist.iteration[-1]:
            Trail(ax, color=colour, **DOTTED).follow(*_as_forecast(hist, horizon))
    if horizon:
        key.append(Line2D([], [], color=SURFACE, label=worded("forecast"), **DOTTED))
    sheet.key([*key, goal_line], loc="upper left", bbox_to_anchor=(KEY_LEFT / WIDTH, 0.97))
    plt.show()


class ForecastView:
    """One run, continued by the forecast as far as `horizon` steps."""

    def __init__(self, ax: Axes, surface: CostSurface, horizon: float) -> None:
        self._horizon = horizon
        goal = _frame(ax, surface.start_cost, surface.tolerance, horizon, worded("full_model"))
        self._run = Trail(ax)
        self._forecast = Trail(ax, label=worded("forecast"), **DOTTED)
        self.moving = [self._run, self._forecast]
        self.key = [self._forecast, goal]

    def show(self, hist: History) -> None:
        self._run.follow(*_as_run(hist))
        self._forecast.follow(*_as_forecast(hist, self._horizon))


def _as_run(hist: History) -> tuple[ArrayLike, Array]:
    return hist.iteration, np.maximum(hist.cost - hist.surface.min_cost, TINY)


def _as_forecast(hist: History, horizon: float) -> tuple[Array, Array]:
    later = np.geomspace(max(hist.iteration[-1], 1), horizon, 60).round()
    excess = hist.surface.forecast(hist.alpha, hist.parameters[0]).excess_cost(later)
    return later, excess.clip(TINY, 1 / TINY)


def _frame(ax: Axes, start: float, goal: float, steps: float, title: str = "") -> Line2D:
    """Set up the axes. Gives the line that marks convergence."""
    goal = goal or 1.0
    ax.set_xscale("symlog", linthresh=1, linscale=0.4)
    ax.set(
        yscale="log", xlim=(0, 1.2 * max(steps, 100)), ylim=(goal / 5, max(start, 10 * goal) * 20)
    )
    scale = worded("log_scale")
    dress(ax, worded("iteration") + scale, worded("excess") + scale, title)
    return ax.axhline(goal, color=MINIMUM, linestyle="--", label=worded("goal"))
