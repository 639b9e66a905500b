"""Run an answer on copies of the trial inputs, and keep all that came of it."""

import copy
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.utils.capture import capture_output

from gdlab.exercises.answer import Answer
from gdlab.exercises.catalogue import Exercise, Inputs
from gdlab.exercises.values import same
from gdlab.exercises.watch import Endless, Watch

LINES_FOR_EACH_NUMBER = 50  # in each step; three nested loops by hand take about 6


@dataclass
class Trial:
    inputs: Inputs
    output: Any = None
    error: BaseException | None = None
    printed: str = ""
    changed: frozenset[str] = frozenset()  # the arguments that were written into
    borrowed: bool = False  # whether the output is that of the lab's own function


def run(exercise: Exercise, answer: Answer, inputs: Inputs) -> Trial:
    """An experiment: it starts afresh, and a long loop gets no benefit of the doubt."""
    return call(exercise, answer.copy(), inputs, patient=False)


def call(exercise: Exercise, function: Callable[..., Any], inputs: Inputs, patient: bool) -> Trial:
    trial, given = Trial(inputs), copy.deepcopy(inputs)
    steps = max([value for value in inputs if isinstance(value, int)], default=1)
    enough_lines = 2000 + LINES_FOR_EACH_NUMBER * steps * max(map(np.size, inputs))
    watch, debugger = Watch(enough_lines, patient, exercise.lab_function), sys.gettrace()
    with quietly() as captured:
        sys.settrace(watch)
        try:
            trial.output = function(*given)
        except (Exception, SystemExit, Endless) as error:
            trial.error = error
        finally:
            sys.settrace(debugger)
    trial.printed = captured.stdout
    pairs = zip(exercise.parameters, inputs, given, strict=True)
    trial.changed = frozenset(name for name, old, new in pairs if not np.array_equal(old, new))
    lab_parts = [part for result in watch.lab_results for part in parts(result)]
    trial.borrowed = all(any(part is lab for lab in lab_parts) for part in parts(trial.output))
    trial.borrowed &= bool(lab_parts) and trial.error is None
    return trial


@contextmanager
def quietly() -> Iterator[Any]:
    """Hold back what the learner's code prints, warns and draws, since it runs many times."""
    figures = set(plt.get_fignums())
    with (
        capture_output() as captured,
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        try:
            yield captured
        finally:
            for figure in set(plt.get_fignums()) - figures:
                plt.close(figure)


def parts(output: Any) -> list[Any]:
    return list(output) if isinstance(output, tuple | list) else [output]


def results(exercise: Exercise, output: Any) -> list[Any]:
    """One value for each that the exercise asks for, if the output has that many."""
    return [output] if len(exercise.returns) == 1 else parts(output)


def gives(exercise: Exercise, trial: Trial, expected: Any) -> bool:
    actual, wanted = results(exercise, trial.output), results(exercise, expected)
    return trial.error is None and len(actual) == len(wanted) and all(map(same, actual, wanted))


def is_right(exercise: Exercise, trial: Trial) -> bool:
    return gives(exercise, trial, exercise.solution(*trial.inputs))


def passes(exercise: Exercise, answer: Answer) -> bool:
    if exercise.by_hand:  # far quicker than the trials, and most wrong answers fail it
        short = run(exercise, answer, exercise.by_hand)
        if not (short.error or is_right(exercise, short)):
            return False
    return all(is_right(exercise, run(exercise, answer, inputs)) for inputs in exercise.trials)
