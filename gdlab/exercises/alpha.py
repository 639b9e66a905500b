"""Judge a learning rate by running it on the houses, with sizes in square metres."""

from typing import Any

from gdlab.exercises.judge import Judgement
from gdlab.inputs.arrays import as_positive
from gdlab.inputs.houses import load_house_data
from gdlab.maths.descent import descend
from gdlab.maths.surface import cost_surface
from gdlab.wording.formatting import number
from gdlab.wording.language import InputError, say

SQUARE_METRES_IN_A_SQUARE_FOOT = 0.0929
STEPS = 1000
GOOD_ENOUGH = 0.2  # of the limit; an answer must end as low as this rate does


def judge_alpha(answer: Any) -> Judgement:
    try:
        alpha = as_positive(answer, "α")
    except InputError as error:
        return "incorrect", str(error)
    X, y = load_house_data()
    X[:, 0] *= SQUARE_METRES_IN_A_SQUARE_FOOT
    surface = cost_surface(X, y)
    hist = descend(surface, STEPS, alpha)
    to_beat = descend(surface, STEPS, GOOD_ENOUGH * surface.alpha_limit).cost[-1]
    facts = {"alpha": number(alpha), "steps": hist.iteration[-1], "cost": number(hist.cost[-1])}
    if hist.cost[-1] <= to_beat:
        return "correct", say("exercises.alpha_good", limit=number(surface.alpha_limit, 3), **facts)
    return "incorrect", say(f"exercises.alpha_{hist.verdict}", **facts)
