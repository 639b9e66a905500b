"""Establish a cause by changing one thing about an answer and running it again."""

import ast
import inspect
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import permutations, product, takewhile
from types import FunctionType
from typing import Any, TypeVar

import numpy as np

from gdlab.exercises.answer import Answer, answer_of
from gdlab.exercises.catalogue import EXERCISES, Exercise
from gdlab.exercises.crashes import Crash
from gdlab.exercises.edits import Edit, Editor, listed
from gdlab.exercises.source import Source, nested, within
from gdlab.exercises.trial import Trial, gives, is_right, passes, run
from gdlab.exercises.values import numbers_in, show
from gdlab.wording.language import say

SEARCH_SECONDS = 3.0  # for each search; one that runs out names no cause
T = TypeVar("T")
Edits = Callable[[Editor], Iterator[Edit]]


def _in_time(candidates: Iterable[T]) -> Iterator[T]:
    # Processor time, so that a busy server finds the same causes. The clock is for code that waits.
    work, clock = time.thread_time() + SEARCH_SECONDS, time.monotonic() + 5 * SEARCH_SECONDS
    return takewhile(lambda _: time.thread_time() < work and time.monotonic() < clock, candidates)


def wrong_order(exercise: Exercise, answer: Answer, trial: Trial) -> bool:
    """Whether the function expects its arguments in another order."""
    asked = exercise.parameters
    taken = list(inspect.signature(answer.function).parameters)
    if any(name in asked and asked.index(name) != i for i, name in enumerate(taken)):
        return True
    # Under other names, only a crash tells a wrong order from a wrong formula.
    renamed = [i for i, name in enumerate(asked) if name not in taken]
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
    data = [
        name
        for name, value in answer.outside.items()
        if isinstance(value, list) or numbers_in(value) is not None
    ]
    guilty = [name for name in data if _sways(exercise, answer, trial, name)]
    # A crash hides the variables that would have done harm later, so all are tried.
    if guilty and (cure := mending(exercise, answer, lambda editor: editor.stand_ins(data))):
        return cure
    # No fixed array can be right for tables of every size, but a fixed number can.
    arrays = [name for name in guilty if not np.isscalar(answer.outside[name])]
    if not arrays:
        return None
    pieces = [n for _, _, whole in answer.definitions() for n in within(whole, ast.Subscript)]
    filled = {ast.unparse(n).partition("[")[0] for n in pieces if isinstance(n.ctx, ast.Store)}
    if written := [name for name in arrays if name in filled]:
        return say("edits.create_it", names=listed(written))
    cure = say("edits.compute_it", parameters=", ".join(own_names(exercise, answer).values()))
    return say("edits.outside", names=listed(arrays), cure=cure)


def remembered(exercise: Exercise, answer: Answer, used: Any, trial: Trial) -> str | None:
    """Whether the copy `used` went wrong only because of what its earlier calls left behind."""
    if not (answer.own and is_right(exercise, run(exercise, answer, trial.inputs))):
        return None
    kept = [
        name
        for name, value in answer.outside.items()
        if not callable(value) and show(value) != show(used.__globals__.get(name))
    ]
    return say("edits.remembered", names=listed(kept)) if kept else None


def own_names(exercise: Exercise, answer: Answer) -> dict[str, str]:
    """What the learner calls each of the exercise's parameters."""
    taken = inspect.signature(answer.function).parameters
    return dict(zip(exercise.parameters, taken, strict=False))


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
            if passes(exercise, mended) and not passes(earlier, answer_of(answer.outside[helper])):
                return say("edits.helper", helper=helper, name=name)
    return None


def mending(exercise: Exercise, answer: Answer, kind: Edits) -> str | None:
    """An edit that passes on the houses too, and not by writing into one more argument."""
    for advice, mended in edited(exercise, answer, kind):
        if passes(exercise, mended):
            before, after = (run(exercise, a, exercise.trials[0]).changed for a in (answer, mended))
            if after <= before and is_right(exercise, run(exercise, mended, exercise.houses())):
                return advice
    return None


def edited(exercise: Exercise, answer: Answer, kind: Edits) -> Iterator[tuple[str, Answer]]:
    """Each edit of this kind: what to tell the learner if it works, and the edited answer."""
    for function, source, definition in answer.definitions():
        unedited = _with_text(answer, function, source.text)
        if not unedited or passes(exercise, unedited):  # the file has changed since it was run
            continue
        parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
        arguments = dict(zip(parameters, exercise.trials[0], strict=False))
        for edit in _in_time(kind(Editor(source, definition, arguments))):
            if changed := _with_text(answer, function, edit.text):
                yield f"{place(function, source, edit.line)}\n{edit.advice}", changed


def place(function: FunctionType, source: Source, line: int) -> str:
    return say("edits.place", line=line, name=function.__name__, code=source.line(line))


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
