"""A teacher's own exercise: inputs, and the results that they should give."""

from decimal import Decimal
from typing import Any

import numpy as np

from gdlab.exercises.trial import Trial
from gdlab.exercises.values import numbers_in, same
from gdlab.wording.language import fault, say

FEWEST_DIGITS = 3  # so that 0.5 stands for 0.500, and lets 0.54 fail


def own_trials(name: Any, cases: Any) -> list[Trial]:
    if not (isinstance(name, str) and name.strip()):
        raise fault("exercises.own_name")
    if not (isinstance(cases, list | tuple) and cases and all(map(is_pair, cases))):
        raise fault("exercises.own_cases")
    trials = []
    for place, case in enumerate(cases, 1):
        inputs, results = (side if isinstance(side, tuple) else (side,) for side in case)
        if not (results and all(map(_can_be_expected, results))):
            raise fault("exercises.own_result", place=place)
        trials.append(Trial(inputs, _named(results), _agrees))
    return trials


def is_pair(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2


def _can_be_expected(result: Any) -> bool:
    if (numbers := numbers_in(result)) is None:
        return isinstance(result, str | bool | np.bool_)
    return bool(np.isfinite(numbers).all())


def _named(results: tuple[Any, ...]) -> dict[str, Any]:
    name = say("exercises.own_result_name")
    if len(results) == 1:
        return {name: results[0]}
    return {f"{name} {place}": result for place, result in enumerate(results, 1)}


def _agrees(actual: Any, expected: Any) -> bool:
    if (numbers := numbers_in(expected)) is None:
        return isinstance(actual, str | bool | np.bool_) and bool(actual == expected)
    return same(actual, numbers, margin=np.vectorize(_rounding, otypes=[float])(numbers))


def _rounding(value: float) -> float:
    """Half a unit of the last digit written: 27.6 stands for anything from 27.55 to 27.65."""
    if value == 0:
        return 1e-8
    written = Decimal(str(value)).normalize()
    digits = max(len(written.as_tuple().digits), FEWEST_DIGITS)
    last_place = min(written.adjusted() + 1 - digits, 0)
    return 10.0**last_place / 2
