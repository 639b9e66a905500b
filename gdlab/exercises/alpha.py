"""Judge a learning rate by running it."""

from dataclasses import replace
from typing import Any

from gdlab.exercises.judge import Judgement
from gdlab.exercises.values import numbers_in, show
from gdlab.inputs.houses import load_house_data
from gdlab.maths.surface import cost_surface
from gdlab.runs.run import run_gradient_descent
from gdlab.wording.formatting import number, rounded
from gdlab.wording.language import say

SQUARE_METRES_IN_A_SQUARE_FOOT = 0.0929
STEPS = 1000
GOOD_ENOUGH = 0.2  # of the limit; an answer must end as low as this rate does
ROUNDING = 1e-12  # of the first cost; runs that have both converged differ by less


def judge_alpha(answer: Any, data: Any) -> Judgement:
    numbers = numbers_in(answer)
    if isinstance(answer, str):
        return Judgement("incorrect", say("exercises.alpha_text", value=show(answer)))
    if numbers is None or numbers.size != 1:
        return Judgement("incorrect", say("exercises.alpha_not_a_number", value=show(answer)))
    alpha = numbers.item()
    if not 0 < alpha < float("inf"):
        return Judgement("incorrect", say("exercises.alpha_not_positive", value=show(alpha)))
    if data is not None:
        return _judge_run(alpha, *data)
    X, y = load_house_data()
    X[:, 0] *= SQUARE_METRES_IN_A_SQUARE_FOOT
    judgement = _judge_run(alpha, X, y)
    return replace(judgement, message=f"{judgement.message}\n{say('exercises.alpha_houses')}")


def _judge_run(alpha: float, X: Any, y: Any) -> Judgement:
    limit = cost_surface(X, y).alpha_limit
    least = GOOD_ENOUGH * limit
    hist = run_gradient_descent(X, y, STEPS, alpha, verbose=False)[2]
    to_beat = run_gradient_descent(X, y, STEPS, least, verbose=False)[2].cost[-1]
    facts = {"alpha": number(alpha), "steps": hist.iteration[-1], "cost": number(hist.cost[-1])}
    if hist.iteration[-1] == 0:  # the very first step overflowed
        facts |= {"steps": 1, "cost": "∞"}
    if least <= alpha < limit and hist.cost[-1] <= to_beat + ROUNDING * hist.cost[0]:
        return Judgement("correct", say("exercises.alpha_good", limit=number(limit, 3), **facts))
    fault = "diverging" if alpha > limit else "slow" if alpha < least else "oscillating"
    # Rounded to one digit, this still brings α to between a third and three quarters of the limit.
    factor = number(rounded(min(max(2 * alpha / limit, limit / 2 / alpha), 1e300), 1))
    return Judgement("incorrect", say(f"exercises.alpha_{fault}", factor=factor, **facts))
