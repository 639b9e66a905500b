"""How far runs are from the minimum cost, on logarithmic axes."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_positive
from gdlab.maths.descent import History, as_history
from gdlab.maths.surface import CostSurface
from gdlab.plots.lettering import drawable
from gdlab.plots.style import INK, MINIMUM, RUN, SURFACE, UNSTABLE, dress, legend, new_figure
from gdlab.plots.trail import Trail
from gdlab.wording.formatting import number
from gdlab.wording.language import fault

DOTTED: dict[str, Any] = {"linestyle": ":", "linewidth": 2.5}


def plot_convergence(runs: Mapping[str, History], forecast_to: float | None = None) -> None:
    """Draw each labelled run's distance from the minimum cost against iteration.

    With `forecast_to`, a dotted forecast continues each run as far as that step.
    """
    if not isinstance(runs, Mapping) or not runs:
        raise fault("inputs.runs")
    histories = [as_history(hist) for hist in runs.values()]
    ax = new_figure(4).subplots()
    horizon = 0.0 if forecast_to is None else as_positive(forecast_to, "forecast_to")
    longest = max(horizon, *(hist.iteration[-1] for hist in histories))
    goal = _frame(ax, [hist.surface for hist in histories], longest)
    key: list[Line2D] = []
    for label, hist, dash in zip(runs, histories, cycle(["-", "--", "-."])):
        colour = UNSTABLE if hist.verdict == "diverging" else INK if dash == "--" else RUN
        name = drawable(str(label), f"α = {number(hist.alpha)}")
        needed = hist.surface.steps_to_converge(hist.alpha)
        if needed <= max(horizon, hist.iteration[-1]):
            name += f"\nconverges at step {number(needed)}"
        key.append(Trail(ax, color=colour, linestyle=dash, label=name))
        key[-1].set_data(*_as_run(hist))
        if horizon > hist.iteration[-1]:
            Trail(ax, color=colour, **DOTTED).follow(*_as_forecast(hist, horizon))
    if horizon:
        key.append(Line2D([], [], color=SURFACE, label="forecast, not run", **DOTTED))
    legend(ax, handles=[*key, goal], loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


class ForecastView:
    """One run, continued by the forecast as far as `horizon` steps."""

    def __init__(self, ax: Axes, surface: CostSurface, horizon: float) -> None:
        self._horizon = horizon
        goal = _frame(ax, [surface], horizon, "The full model")
        self._run = Trail(ax)
        self._forecast = Trail(ax, label="forecast", **DOTTED)
        self.moving = [self._run, self._forecast]
        self.key = [self._forecast, goal]

    def show(self, hist: History) -> None:
        self._run.follow(*_as_run(hist))
        self._forecast.follow(*_as_forecast(hist, self._horizon))


def _as_run(hist: History) -> tuple[ArrayLike, Array]:
    return hist.iteration, _excess(hist.cost, hist.surface)


def _as_forecast(hist: History, horizon: float) -> tuple[Array, Array]:
    later = np.geomspace(max(hist.iteration[-1], 1), horizon, 80).round()
    return later, _excess(np.asarray(hist.surface.cost_after(later, hist.alpha)), hist.surface)


def _frame(ax: Axes, surfaces: list[CostSurface], steps: float, title: str = "") -> Line2D:
    """Set up the axes. Gives the line that marks convergence."""
    goal = min(surface.tolerance for surface in surfaces) or 1.0
    start = max(goal, *(surface.start_cost for surface in surfaces))
    ax.set_xscale("symlog", linthresh=1, linscale=0.4)
    ax.set(yscale="log", xlim=(0, 1.2 * max(steps, 10)), ylim=(goal / 5, start * 20))
    dress(ax, "iteration (log scale)", "cost above minimum (log scale)", title)
    decades = np.arange(0, np.log10(max(steps, 10)) + 0.01)
    ax.set_xticks(10 ** decades[:: 1 + len(decades) // 7])
    ax.yaxis.set_major_locator(LogLocator(numticks=7))
    return ax.axhline(goal, color=MINIMUM, linestyle="--", label="converged below this")


def _excess(costs: Array, surface: CostSurface) -> Array:
    # A logarithmic axis has no place for zero.
    return np.maximum(costs - surface.min_cost, 1e-300)
