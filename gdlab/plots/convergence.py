"""Several runs on one pair of axes."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_positive
from gdlab.maths.history import History, Steps, as_steps_on
from gdlab.maths.surface import CostSurface, cost_surface
from gdlab.plots.axes import dress
from gdlab.plots.lettering import drawable, fitted, worded
from gdlab.plots.sheet import BELOW, LEFT, WIDTH, new_sheet
from gdlab.plots.style import DATA, INK, MINIMUM, PINNED, RUN, SMALL_TEXT_SIZE, SURFACE, UNSTABLE
from gdlab.plots.trail import MARKED_STEPS, Trail
from gdlab.wording.formatting import number
from gdlab.wording.language import fault

COLOURS = (RUN, INK, PINNED, DATA)
DASHES = ("-", "--", "-.")
DOTTED: dict[str, Any] = {"linestyle": ":", "linewidth": 2.5}
KEY_LEFT, KEY_ENTRY = 640, 40
OPENING = 0.04  # the share of the steps whose plunge may lie above the frame
TINY = 1e-300  # stands in for zero, which has no place on a logarithmic axis


class Run(NamedTuple):
    steps: Steps
    surface: CostSurface


def plot_convergence(
    runs: Mapping[str, History | Sequence[tuple[ArrayLike, float]]],
    forecast_to: float | None = None,
    *,
    data: tuple[ArrayLike, ArrayLike] | None = None,
) -> None:
    """Draw the cost of each run in {label: hist} against the step.

    A run may be your own list of (w, b), if you pass `data=(X, y)`. With `forecast_to`,
    the axes are logarithmic, and a dotted forecast continues the lab's runs to that step.
    """
    checked = _checked(runs, data)
    horizon = 0.0 if forecast_to is None else as_positive(forecast_to, "forecast_to")
    longest = max(horizon, *(run.steps.iteration[-1] for run in checked))
    sheet = new_sheet(max(330, KEY_ENTRY * (len(checked) + 2)))
    ax = sheet.panel(LEFT, KEY_LEFT - 10, BELOW, sheet.height - 10)
    guides = (_logarithmic_frame if horizon else _plain_frame)(ax, checked, longest)
    key: list[Trail] = []
    for label, run, colour, dash in zip(runs, checked, cycle(COLOURS), cycle(DASHES)):
        steps, surface = run
        colour = UNSTABLE if steps.cost[-1] > steps.cost[0] else colour
        name = _entry(drawable(str(label), f"{len(key) + 1}"), run, horizon)
        dot_size = 6 if longest <= MARKED_STEPS else 0
        key.append(Trail(ax, dot_size=dot_size, color=colour, linestyle=dash, label=name))
        excess = np.maximum(steps.cost - surface.min_cost, TINY)
        key[-1].follow(steps.iteration, excess if horizon else steps.cost)
        if isinstance(steps, History) and horizon > steps.iteration[-1]:
            Trail(ax, color=colour, **DOTTED).follow(*_forecast(steps, horizon))
    sheet.key([*key, *guides], loc="upper left", bbox_to_anchor=(KEY_LEFT / WIDTH, 0.97))
    plt.show()


def _checked(runs: Any, data: Any) -> list[Run]:
    if not isinstance(runs, Mapping) or not runs:
        raise fault("inputs.runs")
    if all(isinstance(hist, History) for hist in runs.values()):
        return [Run(hist, hist.surface) for hist in runs.values()]
    if not isinstance(data, tuple | list) or len(data) != 2:
        raise fault("inputs.runs_need_data")
    surface = cost_surface(*data)
    return [
        Run(hist, hist.surface) if isinstance(hist, History) else _own_run(surface, hist)
        for hist in runs.values()
    ]


def _own_run(surface: CostSurface, hist: object) -> Run:
    """A run in which b stays 0 is judged as a model without b."""
    steps = as_steps_on(surface, hist)
    return Run(steps, surface if steps.b.any() else surface.without(steps.w.shape[1]))


def _entry(label: str, run: Run, horizon: float) -> str:
    """The label, and the step at which the run converges if that is in the picture."""
    steps, surface = run
    name = fitted(label, WIDTH - KEY_LEFT - 40, SMALL_TEXT_SIZE)
    if isinstance(steps, History):
        needed = surface.steps_to_converge(steps.alpha, steps.parameters[0])
    else:
        unsettled = np.flatnonzero(steps.cost - surface.min_cost > surface.tolerance)
        needed, horizon = unsettled.max(initial=-1) + 1, 0
    if needed > max(horizon, steps.iteration[-1]):
        return name
    return f"{name}\n{worded('converges', step=number(needed))}"


def _forecast(hist: History, horizon: float) -> tuple[Array, Array]:
    later = np.geomspace(max(hist.iteration[-1], 1), horizon, 60).round()
    excess = hist.surface.forecast(hist.alpha, hist.parameters[0]).excess_cost(later)
    return later, excess.clip(TINY, 1 / TINY)


def _plain_frame(ax: Axes, runs: list[Run], longest: float) -> list[Line2D]:
    """Tall enough for the runs after their first plunge. Gives the lines for the key."""
    levels = [
        min(steps.cost[0], np.interp(int(OPENING * longest), steps.iteration, steps.cost))
        for steps, _ in runs
    ]
    top = 1.5 * max(levels) or 1.0
    ax.set(xlim=(0, 1.02 * max(longest, 3)), ylim=(-0.03 * top, top))
    dress(ax, worded("iteration"), worded("cost"))
    floors = {_minimum(run): run.surface.min_cost for run in runs}
    return [ax.axhline(cost, color=MINIMUM, ls="--", label=name) for name, cost in floors.items()]


def _minimum(run: Run) -> str:
    has_b = len(run.surface.origin) == run.steps.parameters.shape[1]
    return worded("minimum_cost" if has_b else "minimum_no_b", cost=number(run.surface.min_cost))


def _logarithmic_frame(ax: Axes, runs: list[Run], longest: float) -> list[Line2D]:
    goal = min(run.surface.tolerance for run in runs) or 1.0
    highest = max(10 * goal, *(run.steps.cost[0] for run in runs))
    ax.set_xscale("symlog", linthresh=1, linscale=0.4)
    ax.set(yscale="log", xlim=(0, 1.2 * max(longest, 100)), ylim=(goal / 5, 20 * highest))
    scale = worded("log_scale")
    dress(ax, worded("iteration") + scale, worded("excess") + scale)
    return [
        Line2D([], [], color=SURFACE, label=worded("forecast"), **DOTTED),
        ax.axhline(goal, color=MINIMUM, linestyle="--", label=worded("goal")),
    ]
