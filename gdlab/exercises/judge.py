"""Run a learner's function on the trial inputs and say what it got wrong."""

import copy
import dis
import inspect
import re
import traceback
from collections.abc import Callable, Sequence
from itertools import permutations
from typing import Any, Literal

import numpy as np

from gdlab.exercises.catalogue import Exercise
from gdlab.inputs.resources import PACKAGE
from gdlab.wording.language import say

Status = Literal["not attempted", "incorrect", "correct"]
Judgement = tuple[Status, str]

COMMON_EXCEPTIONS = {
    "lab_data": "[Xy]_train",
    "name": "NameError|UnboundLocalError",
    "index": "IndexError",
    "shape": "could not be broadcast|matmul|not aligned",
    "power": r"bitwise_xor|for \^",
}


def judge_function(exercise: Exercise, answer: Any) -> Judgement:
    if not _accepts(answer, exercise.parameters):
        return "incorrect", say("exercises.signature", parameters=", ".join(exercise.parameters))
    outputs = []
    for trial in exercise.trials:
        given = copy.deepcopy(trial)
        try:
            with np.errstate(all="ignore"):
                output = answer(*given)
        except NotImplementedError:
            return "not attempted", say("exercises.untouched")
        except (Exception, SystemExit) as error:
            return "incorrect", _exception(error) + _inputs(exercise, trial)
        if _is_blank(output):
            if not _reads_any_variable(answer):
                return "not attempted", say("exercises.untouched")
            return "incorrect", say("exercises.no_return", returns=", ".join(exercise.returns))
        for name, before, after in zip(exercise.parameters, trial, given, strict=True):
            if not np.array_equal(before, after):
                return "incorrect", say("exercises.changed_input", name=name)
        outputs.append(output)
    return _compare(exercise, outputs)


def _accepts(answer: Any, parameters: list[str]) -> bool:
    try:
        inspect.signature(answer).bind(*parameters)
    except (TypeError, ValueError):
        return False
    return True


def _is_blank(output: Any) -> bool:
    parts = output if isinstance(output, tuple) else (output,)
    return all(part is None or part is ... for part in parts)


def _reads_any_variable(answer: Callable[..., Any]) -> bool:
    """False for a stub, whatever its docstring; this needs no source file."""
    if not inspect.isfunction(answer):
        return True
    reads = ("LOAD_FAST", "LOAD_GLOBAL", "LOAD_DEREF")
    return any(step.opname.startswith(reads) for step in dis.get_instructions(answer))


def _exception(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(str(PACKAGE))] or frames
    line = [frame for frame in own if frame.filename == own[0].filename][-1]
    problem = f"{type(error).__name__}: {error}"[:300]
    told = say("exercises.exception", line=line.lineno, code=line.line or "", problem=problem)
    for cause, sign in COMMON_EXCEPTIONS.items():
        if re.search(sign, f"{line.line} {problem}"):
            return f"{told}\n{say(f'exercises.cause_{cause}')}"
    return told


def _compare(exercise: Exercise, outputs: list[Any]) -> Judgement:
    count, order = len(exercise.returns), ", ".join(exercise.returns)
    if count > 1 and not all(isinstance(o, tuple | list) and len(o) == count for o in outputs):
        return "incorrect", say("exercises.count", count=count, returns=order)

    def parts(output: Any) -> Sequence[Any]:
        return output if count > 1 else [output]

    def agrees(known: Callable[..., Any], places: Sequence[int] = range(count)) -> bool:
        return all(
            _same(parts(output)[place], expected)
            for output, trial in zip(outputs, exercise.trials, strict=True)
            for place, expected in zip(places, parts(known(*trial)), strict=True)
        )

    if agrees(exercise.solution):
        return "correct", say("exercises.matches")
    if any(agrees(exercise.solution, places) for places in permutations(range(count))):
        return "incorrect", say("mistakes.swapped", returns=order)
    for name, mistake in exercise.mistakes:
        if agrees(mistake):
            return "incorrect", say(f"mistakes.{name}")
    return "incorrect", next(
        say("exercises.differs", name=name, expected=_show(expected), actual=_show(actual))
        + _inputs(exercise, trial)
        for output, trial in zip(outputs, exercise.trials, strict=True)
        for name, actual, expected in zip(
            exercise.returns, parts(output), parts(exercise.solution(*trial)), strict=True
        )
        if not _same(actual, expected)
    )


def _same(actual: Any, expected: Any) -> bool:
    """Equal but for rounding, and for leading axes of length 1, which harm nothing."""
    try:
        actual = np.array(actual, dtype=float, ndmin=2)
    except (TypeError, ValueError):
        return False
    expected = np.array(expected, ndmin=2)
    return actual.shape == expected.shape and np.allclose(actual, expected, 1e-6, equal_nan=True)


def _inputs(exercise: Exercise, trial: tuple[Any, ...]) -> str:
    lines = (f"{name} = {_show(v)}" for name, v in zip(exercise.parameters, trial, strict=True))
    return "\n" + say("exercises.inputs", inputs=", ".join(lines))


def _show(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return "[" + ", ".join(map(_show, value[:6])) + (", …]" if len(value) > 6 else "]")
    return f"{value:.7g}" if isinstance(value, float | np.number) else f"{value!r:.80}"
