"""Establish a cause by changing one thing about an answer and running it again."""

import inspect
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import permutations, product, takewhile
from types import FunctionType
from typing import Any, TypeVar

import numpy as np

from gdlab.exercises.answer import Answer
from gdlab.exercises.catalogue import EXERCISES, Exercise, Inputs
from gdlab.exercises.crashes import Crash
from gdlab.exercises.edits import Edit, Editor, sizes
from gdlab.exercises.source import nested, source_of
from gdlab.exercises.trial import Trial, gives, is_right, passes, run
from gdlab.exercises.values import numbers_in, show
from gdlab.wording.language import say

SEARCH_SECONDS = 3.0  # for each search; one that runs out names no cause
T = TypeVar("T")


def _in_time(candidates: Iterable[T]) -> Iterator[T]:
    # Processor time, so that a busy server finds the same causes. The clock is for code that waits.
    work, clock = time.thread_time() + SEARCH_SECONDS, time.monotonic() + 5 * SEARCH_SECONDS
    return takewhile(lambda _: time.thread_time() < work and time.monotonic() < clock, candidates)


def wrong_order(exercise: Exercise, answer: Answer, trial: Trial) -> bool:
    """Whether the function expects its arguments in another order."""
    asked = exercise.parameters
    taken = list(inspect.signature(answer.function).parameters)
    if any(name in asked and asked.index(name) != place for place, name in enumerate(taken)):
        return True
    # Under other names, only a crash tells a wrong order from a wrong formula.
    renamed = [place for place, name in enumerate(asked) if name not in taken]
    for order in _in_time(permutations(renamed) if trial.error else ()):
        moved = dict(zip(renamed, order, strict=True))
        if all(
            gives(
                exercise,
                run(exercise, answer, tuple(inputs[moved.get(i, i)] for i in range(len(asked)))),
                exercise.solution(*inputs),
            )
            for inputs in exercise.trials
        ):
            return True
    return False


def outside_variables(exercise: Exercise, answer: Answer, trial: Trial) -> str | None:
    """Blame notebook variables only if they do harm: a constant or a log does none."""
    data = {
        name: value
        for name, value in answer.outside.items()
        if isinstance(value, list) or numbers_in(value) is not None
    }
    guilty = [name for name in data if _sways(exercise, answer, trial, name)]
    if not guilty:
        return None
    # A crash hides the variables that would have done harm later, so all are tried.
    stand_ins = [None, *_own_values(exercise, answer, trial.inputs)]
    for choice in _in_time(product(stand_ins, repeat=len(data))):
        swaps = {old: new for old, new in zip(data, choice, strict=True) if new}
        if swaps and all(_right_with(exercise, answer, i, swaps) for i in exercise.trials):
            cures = [say("edits.instead", old=old, new=new) for old, new in swaps.items()]
            cure = say("edits.use", cures=say("edits.comma").join(cures))
            return say("edits.outside", names=_listed(swaps), cure=cure)
    # No fixed array can be right for tables of every size, but a fixed number can.
    if arrays := [name for name in guilty if not np.isscalar(data[name])]:
        cure = say("edits.compute_it", parameters=", ".join(_parameters(exercise, answer)))
        return say("edits.outside", names=_listed(arrays), cure=cure)
    return None


def remembered(exercise: Exercise, answer: Answer, used: Any, trial: Trial) -> str | None:
    """Whether the copy `used` went wrong only because of what its earlier calls left behind."""
    if not (answer.own and is_right(exercise, run(exercise, answer, trial.inputs))):
        return None
    kept = [
        name
        for name, value in answer.outside.items()
        if not callable(value) and show(value) != show(used.__globals__.get(name))
    ]
    return say("edits.remembered", names=_listed(kept)) if kept else None


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _parameters(exercise: Exercise, answer: Answer) -> list[str]:
    return list(inspect.signature(answer.function).parameters)[: len(exercise.parameters)]


def _own_values(exercise: Exercise, answer: Answer, inputs: Inputs) -> dict[str, Any]:
    arguments = dict(zip(_parameters(exercise, answer), inputs, strict=False))
    return arguments | sizes(arguments)


def _right_with(exercise: Exercise, answer: Answer, inputs: Inputs, swaps: dict[str, str]) -> bool:
    own = _own_values(exercise, answer, inputs)
    outside = answer.outside | {old: own[new] for old, new in swaps.items()}
    return is_right(exercise, run(exercise, replace(answer, outside=outside), inputs))


def _sways(exercise: Exercise, answer: Answer, trial: Trial, name: str) -> bool:
    """Whether another value of this variable gives another result, or moves the crash."""
    value = answer.outside[name]
    others: list[Any]
    if isinstance(value, list):
        others = [value[:1], value * 2]
    elif array := np.ndim(value):
        others = [np.tile(value, [2] * array) + 1, np.asarray(value)[(slice(1),) * array]]
    else:
        others = [value + 1, type(value)(1)] if np.isscalar(value) else []  # type: ignore
    before = _outcome(trial)
    if others and _outcome(run(exercise, answer, trial.inputs)) != before:
        return False  # it is random, so a change would show nothing
    for other in others:
        varied = replace(answer, outside=answer.outside | {name: other})
        after = _outcome(run(exercise, varied, trial.inputs))
        # A crash on an earlier line is the experiment's own doing.
        if after != before and after[0] >= before[0]:
            return True
    return False


def _outcome(trial: Trial) -> tuple[float, str]:
    """How far the run got, and what it ended with."""
    if trial.error:
        return Crash(trial.error).line, str(trial.error)
    return np.inf, show(trial.output)


def faulty_helper(exercise: Exercise, answer: Answer) -> str | None:
    """An earlier exercise's function that this answer calls, if a right one makes it pass."""
    helpers = [
        name
        for name, value in answer.outside.items()
        if inspect.isfunction(value) and value in answer.own[1:]
    ]
    for helper, (name, earlier) in _in_time(product(helpers, EXERCISES.items())):
        if earlier is not exercise and helper.endswith(name):
            mended = replace(answer, outside=answer.outside | {helper: earlier.solution})
            if passes(exercise, mended):
                return say("edits.helper", helper=helper, name=name)
    return None


def edited(
    exercise: Exercise, answer: Answer, kind: Callable[[Editor], Iterator[Edit]]
) -> Iterator[tuple[str, Answer]]:
    """Each edit of this kind: what to tell the learner if it works, and the edited answer."""
    for function in answer.own:
        source = source_of(function.__code__)
        definition = source.definition(function.__code__)
        unedited = definition and _with_text(answer, function, source.text)
        if not unedited or passes(exercise, unedited):  # the file has changed since it was run
            continue
        parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
        arguments = dict(zip(parameters, exercise.trials[0], strict=False))
        for edit in _in_time(kind(Editor(source, definition, arguments))):
            if changed := _with_text(answer, function, edit.text):
                place = {
                    "line": edit.line,
                    "name": function.__name__,
                    "code": source.line(edit.line),
                }
                yield f"{say('edits.place', **place)}\n{edit.advice}", changed


def _with_text(answer: Answer, function: FunctionType, text: str) -> Answer | None:
    old = function.__code__
    try:
        with warnings.catch_warnings(action="ignore"):
            cell = compile(text, old.co_filename, "exec")
    except SyntaxError:
        return None
    identity = (old.co_name, old.co_firstlineno, old.co_freevars)
    for code in nested(cell):
        if (code.co_name, code.co_firstlineno, code.co_freevars) == identity:
            return replace(answer, edited={function: code})
    return None
