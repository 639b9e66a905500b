"""Judge a learning rate by running it on the houses, with sizes in square metres."""

import ast
from contextlib import suppress
from types import FrameType
from typing import Any

from gdlab.exercises.judge import Judgement
from gdlab.exercises.source import source_of, within
from gdlab.exercises.values import numbers_in, show
from gdlab.inputs.houses import load_house_data
from gdlab.maths.surface import cost_surface
from gdlab.runs.run import run_gradient_descent
from gdlab.wording.formatting import number, rounded, scientific
from gdlab.wording.language import say

SQUARE_METRES_IN_A_SQUARE_FOOT = 0.0929
STEPS = 1000
GOOD_ENOUGH = 0.2  # of the limit; an answer must end as low as this rate does


def houses_in_square_metres() -> tuple[Any, Any]:
    X, y = load_house_data()
    X[:, 0] *= SQUARE_METRES_IN_A_SQUARE_FOOT
    return X, y


def judge_alpha(answer: Any, caller: FrameType, data: Any) -> Judgement:
    numbers = numbers_in(answer)
    if isinstance(answer, str):
        return Judgement("incorrect", say("exercises.alpha_text", value=show(answer)))
    if numbers is None or numbers.size != 1:
        return Judgement("incorrect", say("exercises.alpha_not_a_number", value=show(answer)))
    alpha = numbers.item()
    if slip := _caret_for_power(alpha, caller):
        return Judgement("incorrect", slip)
    if not 0 < alpha < float("inf"):
        return Judgement("incorrect", say("exercises.alpha_not_positive", value=show(alpha)))
    X, y = houses_in_square_metres() if data is None else data
    limit = cost_surface(X, y).alpha_limit
    hist, to_beat = (
        run_gradient_descent(X, y, STEPS, rate, verbose=False)[2]
        for rate in (alpha, GOOD_ENOUGH * limit)
    )
    facts = {"alpha": number(alpha), "steps": hist.iteration[-1], "cost": number(hist.cost[-1])}
    if hist.iteration[-1] == 0:  # the very first step overflowed
        facts |= {"steps": 1, "cost": "∞"}
    if hist.cost[-1] <= to_beat.cost[-1]:
        return Judgement("correct", say("exercises.alpha_good", limit=number(limit, 3), **facts))
    fault = "diverging" if alpha > limit else "oscillating" if alpha > limit / 2 else "slow"
    # Rounded to one digit, this still brings α to between a third and three quarters of the limit.
    factor = number(rounded(min(max(2 * alpha / limit, limit / 2 / alpha), 1e300), 1))
    return Judgement("incorrect", say(f"exercises.alpha_{fault}", factor=factor, **facts))


def _caret_for_power(alpha: float, caller: FrameType) -> str | None:
    """Look in the calling cell for plain arithmetic with a `^` that gives this very number."""
    source = source_of(caller.f_code)
    for node in source.nodes:
        if isinstance(node, ast.BinOp) and within(node, ast.BitXor) and not within(node, ast.Name):
            code = source.of(node)
            with suppress(ArithmeticError, TypeError, ValueError, SyntaxError):
                if eval(code) == alpha:
                    meant = scientific(eval(code.replace("^", "**")), 6)
                    return say("exercises.alpha_caret", code=code, value=show(alpha), meant=meant)
    return None
