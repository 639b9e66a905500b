"""The verdict on a learner's function, from a few runs of it."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any, Literal

from gdlab.exercises.answer import Answer
from gdlab.exercises.catalogue import Exercise
from gdlab.exercises.explain import explanation
from gdlab.exercises.source import mentions, statements
from gdlab.exercises.trial import Trial
from gdlab.exercises.values import numbers_in, parts, same
from gdlab.wording.language import say

Status = Literal["not attempted", "incorrect", "correct"]


@dataclass(frozen=True)
class Judgement:
    status: Status
    message: str
    printed: str = ""  # by the learner's code, in one run
    draw: Callable[[], None] | None = None


def judge_lesson(exercise: Exercise, function: Any, caller: FrameType) -> Judgement:
    if not _takes(function, len(exercise.parameters)):
        parameters = ", ".join(exercise.parameters)
        return Judgement("incorrect", say("exercises.signature", parameters=parameters))
    with Answer(function, caller, exercise.lab_function) as answer:
        *small, houses = exercise.trials()
        trials = _run(answer, small)
        if trials[0].crash and isinstance(trials[0].crash.error, ZeroDivisionError):
            # A log at every `iterations // 1000` needs a longer run.
            *small, houses = exercise.trials(lengthen=10)
            trials = _run(answer, small)
        if all(trial.is_right() or _tripped_on_labels(answer, trial) for trial in trials):
            trials = [*filter(Trial.is_right, trials), *_run(answer, [houses])]
    if _is_handed_on(answer, trials[0]):
        return Judgement("incorrect", say("exercises.borrowed", name=exercise.lab_function))
    if not all(map(Trial.is_right, trials)):
        return _failure(answer, trials, exercise)
    reward, draw = exercise.reward(houses.inputs, *map(numbers_in, houses.results))
    message = "\n".join([reward, *_cautions(answer, trials)])
    return Judgement("correct", message, trials[0].printed, draw)


def judge_own(cases: list[Trial], function: Any, caller: FrameType) -> Judgement:
    for case in cases:
        if not _takes(function, len(case.inputs)):
            return Judgement("incorrect", say("exercises.own_signature", count=len(case.inputs)))
    with Answer(function, caller) as answer:
        trials = _run(answer, cases)
    if not all(map(Trial.is_right, trials)):
        return _failure(answer, trials, None)
    return Judgement("correct", say("exercises.own_good"), trials[0].printed)


def _takes(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def _run(answer: Answer, trials: list[Trial]) -> list[Trial]:
    """Those that were run, which is as far as the first crash."""
    for count, trial in enumerate(trials, 1):
        answer.run(trial)
        if trial.crash and not _tripped_on_labels(answer, trial):
            return trials[:count]
    return trials


def _tripped_on_labels(answer: Answer, trial: Trial) -> bool:
    """Whether it had every result right, and then crashed with a list like `X_features` in use.

    Such a list fits only the real houses, so the run on those must show that the function ends.
    """
    lists = [value for value in answer.outside.values() if isinstance(value, list) and value]
    if not (trial.crash and any(isinstance(items[0], str) for items in lists)):
        return False
    held = trial.crash.locals.values()
    return all(any(trial.agrees(value, due) for value in held) for due in trial.expected.values())


def _is_handed_on(answer: Answer, trial: Trial) -> bool:
    returned, lent = set(map(id, parts(trial.output))), set(map(id, answer.lent))
    return not trial.crash and bool(returned) and returned <= lent


def _failure(answer: Answer, trials: list[Trial], exercise: Exercise | None) -> Judgement:
    failed = next(trial for trial in trials if not trial.is_right())
    if _is_untouched(answer, failed):
        return Judgement("not attempted", say("exercises.untouched"))
    lines = [failed.crash.report()] if failed.crash else []
    with suppress(Exception):  # a fault in explaining must not cost the learner the verdict
        for line in filter(None, explanation(answer, failed, trials, exercise)):
            lines.append(line)
    return Judgement("incorrect", "\n".join(lines) or say("exercises.wrong"), failed.printed)


def _is_untouched(answer: Answer, trial: Trial) -> bool:
    """Whether it gives nothing, and uses nothing, even in lines below a `return`."""
    if not inspect.isfunction(answer.function):
        return False
    body = statements(answer.function)
    used = {name for name in answer.parameters for line in body if mentions(line, name)}
    used |= set(answer.function.__code__.co_names)
    if trial.crash:
        return used == {"NotImplementedError"}
    return not used and all(part is None or part is ... for part in parts(trial.output))


def _cautions(answer: Answer, trials: list[Trial]) -> Iterator[str]:
    for place, name in enumerate(answer.parameters[: len(trials[0].inputs)]):
        if not all(same(trial.given[place], trial.inputs[place]) for trial in trials):
            yield say("exercises.changed_input", name=name)
