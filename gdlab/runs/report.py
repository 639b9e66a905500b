"""A run in words: its table and its one-sentence verdict."""

import math

import numpy as np

from gdlab.maths.descent import tenths
from gdlab.maths.history import History
from gdlab.maths.surface import CostSurface
from gdlab.wording.formatting import aligned, number
from gdlab.wording.language import say

WEIGHTS_IN_TABLE = 4


def parameter_name(index: int, surface: CostSurface) -> str:
    return "b" if index == len(surface.origin) - 1 else f"w[{index}]"


def table(hist: History) -> str:
    """The first weights, b, and the steepest parameter, which the verdict may speak of."""
    surface, bias = hist.surface, hist.w.shape[1]
    shown = sorted({*range(min(bias, WEIGHTS_IN_TABLE)), surface.steepest_parameter, bias})
    lines = [[say("report.step"), say("report.cost"), *(parameter_name(j, surface) for j in shown)]]
    for row in np.unique(hist.iteration.searchsorted(tenths(hist.iteration[-1]))):
        values = map(number, hist.parameters[row, shown].tolist())
        lines.append([f"{hist.iteration[row]:,}", number(hist.cost[row], 5), *values])
    if len(shown) <= bias:
        lines = [[*line[:-1], "…", line[-1]] for line in lines]
    return aligned(lines)


def sentence(hist: History) -> str:
    """The verdict, and how far the cost is from its minimum."""
    alpha, limit = alpha_and_limit(hist.alpha, hist.surface)
    return say(
        f"report.{hist.verdict}",
        ending=say(f"report.ending_{hist.ending}", steps=f"{hist.iteration[-1]:,}"),
        alpha=alpha,
        limit=limit,
        steepest=parameter_name(hist.surface.steepest_parameter, hist.surface),
        distance=_distance(hist.cost[-1], hist.surface.min_cost),
    )


def alpha_and_limit(alpha: float, surface: CostSurface) -> tuple[str, str]:
    """Both as text, with more digits when they would look the same."""
    digits = 3 if number(alpha, 3) != number(surface.alpha_limit, 3) else 6
    return number(alpha, digits), number(surface.alpha_limit, digits)


def _distance(cost: float, minimum: float) -> str:
    ratio = float(cost) / minimum if minimum else math.inf
    if ratio == math.inf:
        key, amount = "plain", ""
    elif ratio >= 2:
        key, amount = "times", number(ratio, 3)
    elif ratio >= 1.0001:
        key, amount = "percent", number(100 * (ratio - 1), 3)
    else:
        key, amount = "at", ""
    return say(f"report.distance_{key}", cost=number(cost), minimum=number(minimum), amount=amount)
