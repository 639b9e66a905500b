"""A run in words: its table and its one-sentence verdict."""

import math

import numpy as np

from gdlab.maths.descent import History, tenths
from gdlab.maths.surface import CostSurface
from gdlab.wording.formatting import number, rounded, text_width
from gdlab.wording.language import say

WEIGHTS_IN_TABLE = 4
PATIENCE = 100_000  # steps beyond which "run it longer" is poor advice


def table(hist: History) -> str:
    shown = min(hist.w.shape[1], WEIGHTS_IN_TABLE)
    gap = ["…"] if hist.w.shape[1] > shown else []
    lines = [
        [say("report.step"), say("report.cost"), *(f"w[{j}]" for j in range(shown)), *gap, "b"]
    ]
    for row in np.unique(hist.iteration.searchsorted(tenths(hist.iteration[-1]))):
        weights = [number(weight) for weight in hist.w[row, :shown]]
        step, cost = f"{hist.iteration[row]:,}", number(hist.cost[row], 5)
        lines.append([step, cost, *weights, *gap, number(hist.b[row])])
    widths = [max(map(text_width, column)) + 2 for column in zip(*lines, strict=True)]
    return "\n".join(
        "".join(
            " " * (width - text_width(cell)) + cell
            for cell, width in zip(line, widths, strict=True)
        )
        for line in lines
    )


def sentence(hist: History) -> str:
    """The verdict, how far the cost is from its minimum, and what to try next."""
    alpha, limit = alpha_and_limit(hist.alpha, hist.surface)
    return say(
        f"report.{hist.verdict}",
        ending=say(f"report.ending_{hist.ending}", steps=f"{hist.iteration[-1]:,}"),
        alpha=alpha,
        limit=limit,
        distance=_distance(hist.cost[-1], hist.surface.min_cost),
        advice=_advice(hist),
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


def _advice(hist: History) -> str:
    surface = hist.surface
    if hist.verdict == "converged":
        return say("report.advice_done")
    needed = surface.steps_to_converge(hist.alpha)
    if needed == math.inf or needed > 2 * surface.steps_at_half_limit:
        steady = rounded(surface.alpha_limit / 2, 2, math.floor)
        return say("report.advice_alpha", alpha=number(steady))
    if needed > PATIENCE and not _is_scaled(surface):
        return say("report.advice_scale")
    key = "report.advice_no_tol" if hist.ending == "tol" else "report.advice_longer"
    return say(key, steps=number(needed, 3))


def _is_scaled(surface: CostSurface) -> bool:
    """Whether every feature that varies has a mean near 0 and a size near 1."""
    features, ones = surface.inputs[:, :-1], surface.inputs[:, -1]
    sizes, means = np.linalg.norm(features, axis=0), ones @ features
    return bool(np.all((sizes == 0) | ((sizes > 0.1) & (sizes < 10) & (abs(means) < sizes / 2))))
