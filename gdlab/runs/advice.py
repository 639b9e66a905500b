"""What to do after a run. Each piece of advice is forecast to end in "ready to use"."""

import math

import numpy as np

from gdlab.inputs.arrays import MAX_ITERATIONS
from gdlab.maths.history import History
from gdlab.maths.prediction import REPEAT
from gdlab.maths.spectrum import ROUNDING
from gdlab.maths.surface import WITHIN, CostSurface
from gdlab.runs.report import parameter_name
from gdlab.wording.formatting import number, rounded
from gdlab.wording.language import say

SHORT_RUN = 1000  # steps too few to be worth changing α for
PATIENCE = 100_000  # steps that take a blink
MUCH_SOONER = 10  # times fewer steps, for which a longer wait is worth avoiding


def advice(hist: History) -> str:
    if hist.verdict != "converged":
        return _plan(hist)
    surface, reached = hist.surface, hist.parameters[-1]
    best = surface.forecast(hist.alpha, hist.parameters[0]).destination
    gaps = np.abs(surface.progress(reached, best) - 1)
    j = int(gaps.argmax())
    if gaps[j] <= WITHIN:
        return say("report.ready")
    name = parameter_name(j, surface)
    lagging = say("report.lagging", name=name, value=number(reached[j]), best=number(best[j]))
    return lagging + _plan(hist)


def _plan(hist: History) -> str:
    """The least change that gets there soon: more steps, else another α, else scaling."""
    surface, start = hist.surface, hist.parameters[0]
    alpha, steps, key = hist.alpha, surface.steps_to_arrive(hist.alpha, start), "longer"
    if steps > SHORT_RUN:
        steady = _steady_alpha(surface)
        at_steady = surface.steps_to_arrive(steady, start)
        if steps > min(2 * at_steady, MAX_ITERATIONS):
            alpha, steps, key = steady, at_steady, "alpha"
    cause = ""
    if steps > PATIENCE:
        scaled = surface.zscored()
        steady = _steady_alpha(scaled)
        at_scaled = scaled.steps_to_arrive(steady)
        if at_scaled * MUCH_SOONER < steps or steps > MAX_ITERATIONS:
            alpha, steps, key = steady, at_scaled, "scale"
        cause = near_twins(scaled, at_scaled)
    if steps > MAX_ITERATIONS:
        return say("report.plan_none", limit=number(MAX_ITERATIONS)) + cause
    origin = "from_start" if start.any() and key != "scale" else "from_zero"
    words = say(f"report.plan_{key}", run=_run(steps, origin), alpha=number(alpha))
    return words + (say("report.no_tol") if hist.ending == "tol" else "") + cause


def _run(steps: float, origin: str) -> str:
    # Rounding blurs the very step at which a long run arrives.
    steps = rounded(steps, 3, math.ceil) if steps > PATIENCE else steps
    key = "report.run_one" if steps == 1 else "report.run"
    return say(key, steps=number(steps), origin=say(f"report.{origin}"))


def near_twins(scaled: CostSurface, steps: float) -> str:
    """Names two nearly equal columns, if z-scores are slow with both and far quicker with one."""
    if steps <= PATIENCE:
        return ""
    features = scaled.inputs[:, :-1]
    likeness = np.triu(np.abs(features.T @ features), 1)
    likeness[likeness > 1 - ROUNDING] = 0  # an exact copy costs no time
    first, second = np.unravel_index(likeness.argmax(), likeness.shape)
    if likeness[first, second] <= REPEAT:
        return ""
    thinned = scaled.without(int(second))
    if thinned.steps_to_arrive(_steady_alpha(thinned)) * MUCH_SOONER > steps:
        return ""
    return "\n" + say("report.near_twins", first=first, second=second)


def _steady_alpha(surface: CostSurface) -> float:
    return rounded(surface.alpha_limit / 2, 2, math.floor)
