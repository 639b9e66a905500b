"""Judge a learner's function. A cause is named only once it is established."""

import ast
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from gdlab.exercises import experiments
from gdlab.exercises.answer import Answer, answer_of
from gdlab.exercises.catalogue import Exercise
from gdlab.exercises.crashes import Crash
from gdlab.exercises.edits import Editor
from gdlab.exercises.mistakes import SIDE_EFFECTS
from gdlab.exercises.source import within
from gdlab.exercises.trial import Trial, call, gives, is_right, parts, passes, results, run
from gdlab.exercises.values import numbers_in, same, show
from gdlab.exercises.watch import Endless
from gdlab.wording.language import say

Status = Literal["not attempted", "incorrect", "correct"]


@dataclass(frozen=True)
class Judgement:
    status: Status
    message: str
    printed: str = ""  # by the learner's code, in one run
    draw: Callable[[], None] | None = None


def judge_function(exercise: Exercise, function: Any) -> Judgement:
    if problem := _uncallable(exercise, function):
        return Judgement("incorrect", problem)
    answer, trials = answer_of(function), []
    used = answer.copy()
    for inputs in [*exercise.trials, exercise.houses()]:
        trial = call(exercise, used, inputs, patient=True)
        if isinstance(trial.error, ZeroDivisionError):
            # A log at every `iterations // 1000` needs a longer run.
            longer = tuple(10 * value if isinstance(value, int) else value for value in inputs)
            again = call(exercise, used, longer, patient=True)
            trial = again if is_right(exercise, again) else trial
        trials.append(trial)
        if trial.borrowed:
            return Judgement("incorrect", say("exercises.borrowed", name=exercise.lab_function))
        if not is_right(exercise, trial):
            if answer.is_stub() and _is_blank(trial):
                return Judgement("not attempted", say("exercises.untouched"))
            cause = experiments.remembered(exercise, answer, used, trial) if trials[1:] else None
            return Judgement(
                "incorrect", cause or _diagnosis(exercise, answer, trial), trial.printed
            )
    reward, draw = exercise.reward(trial.inputs, *map(numbers_in, results(exercise, trial.output)))
    cautions = [
        say("exercises.changed_input", name=own)
        for name, own in experiments.own_names(exercise, answer).items()
        if any(name in trial.changed for trial in trials)
    ]
    return Judgement("correct", _lines(reward, *cautions), trials[0].printed, draw)


def _is_blank(trial: Trial) -> bool:
    if trial.error:
        return isinstance(trial.error, NotImplementedError)
    return all(part is None or part is ... for part in parts(trial.output))


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))


def _uncallable(exercise: Exercise, function: Any) -> str | None:
    if not callable(function):
        return say(
            "exercises.not_a_function",
            value=show(function),
            parameters=", ".join(exercise.parameters),
        )
    try:
        inspect.signature(function).bind(*exercise.parameters)
    except (TypeError, ValueError):
        return say(
            "exercises.signature",
            count=len(exercise.parameters),
            parameters=", ".join(exercise.parameters),
        )
    return None


def _diagnosis(exercise: Exercise, answer: Answer, trial: Trial) -> str:
    crash = Crash(trial.error) if trial.error else None
    if crash and isinstance(trial.error, Endless):
        return crash.endless()
    met_dots = crash.says("(?i)ellipsis") if crash else any(p is ... for p in parts(trial.output))
    if met_dots and (lines := _lines(*_leftover_dots(answer))):
        return lines
    if not crash and (problem := _not_numbers(exercise, trial.output)):
        return problem
    if passes(exercise, answer):  # only the real houses fail, so no experiment can show why
        return (
            _lines(crash.report(), crash.cause()) if crash else _difference(exercise, answer, trial)
        )
    if experiments.wrong_order(exercise, answer, trial):
        return say("exercises.order", parameters=", ".join(exercise.parameters))
    if cause := experiments.faulty_helper(exercise, answer):
        return cause
    if cause := experiments.outside_variables(exercise, answer, trial):
        return cause
    if crash:
        return _crashed(exercise, answer, trial, crash)
    if len(results(exercise, trial.output)) != len(exercise.returns):
        return say(
            "exercises.count", count=len(exercise.returns), returns=", ".join(exercise.returns)
        )
    if cause := experiments.mending(exercise, answer, Editor.slips):
        return cause
    typo = experiments.mending(exercise, answer, Editor.typos)
    if mistake := _known_mistake(exercise, answer):
        return _lines(say(f"mistakes.{mistake}"), _right_parts(exercise, answer), typo)
    return typo or _two_mistakes(exercise, answer) or _difference(exercise, answer, trial)


def _crashed(exercise: Exercise, answer: Answer, trial: Trial, crash: Crash) -> str:
    cause = crash.cause()
    # Where the values show no more than that an index or a name is wrong, an edit may show why.
    vague = not cause or crash.says("out of (bounds|range)|is not defined")
    # Almost any edit of a divisor makes it other than 0, so that would show nothing.
    if vague and not isinstance(trial.error, ZeroDivisionError):
        if slip := experiments.mending(exercise, answer, Editor.slips):
            return slip
        if typo := experiments.mending(exercise, answer, Editor.typos):
            return _lines(cause, typo)
        if both := _two_mistakes(exercise, answer):
            return both
    told = cause or crash.facts(crash.operands())
    return _lines(crash.report(), told, _inputs(exercise, trial))


def _leftover_dots(answer: Answer) -> Iterator[str]:
    """Each line that has `...` for a value. Alone, or in an index, it does no harm."""
    for function, source, definition in answer.definitions():
        harmless = [node.value for node in within(definition, ast.Expr)]
        harmless += [n for node in within(definition, ast.Subscript) for n in ast.walk(node.slice)]
        dots = [n for n in within(definition, ast.Constant) if n.value is ... and n not in harmless]
        returns = [n.lineno for n in ast.iter_child_nodes(definition) if isinstance(n, ast.Return)]
        for line in sorted({node.lineno for node in dots}):
            key = "early_dots" if line in returns[:-1] else "dots"
            yield _lines(experiments.place(function, source, line), say(f"exercises.{key}"))


def _not_numbers(exercise: Exercise, output: Any) -> str | None:
    if output is None:
        return say("exercises.no_return", returns=", ".join(exercise.returns))
    for part in parts(output):
        if isinstance(part, str):
            return say("exercises.text", value=show(part))
        if inspect.isroutine(part):
            return say("exercises.returns_function", name=show(part))
    return None


def _two_mistakes(exercise: Exercise, answer: Answer) -> str | None:
    """An edit after which only a known mistake is left, and not one that an edit could make."""
    for advice, edited in experiments.edited(exercise, answer, Editor.slips):
        if (mistake := _known_mistake(exercise, edited)) and mistake not in SIDE_EFFECTS:
            return _lines(advice, say("exercises.then", mistake=say(f"mistakes.{mistake}")))
    return None


def _known_mistake(exercise: Exercise, answer: Answer) -> str | None:
    """The mistake that gives the very same numbers on every trial."""
    known = exercise.mistakes
    for inputs in exercise.trials:
        trial = run(exercise, answer, inputs)
        with np.errstate(all="ignore"):
            known = [
                (name, wrong)
                for name, wrong in known
                if not trial.error and gives(exercise, trial, wrong(*inputs))
            ]
        if not known:
            return None
    return known[0][0]


def _right_parts(exercise: Exercise, answer: Answer) -> str | None:
    right = list(exercise.returns)
    for inputs in exercise.trials:
        wrong = _wrong_parts(exercise, run(exercise, answer, inputs))
        right = [name for name in right if name not in wrong]
    return say("exercises.right_parts", names=", ".join(right)) if right else None


def _wrong_parts(exercise: Exercise, trial: Trial) -> dict[str, tuple[Any, Any]]:
    actual = results(exercise, trial.output)
    expected = results(exercise, exercise.solution(*trial.inputs))
    pairs = zip(exercise.returns, actual + [None] * len(expected), expected, strict=False)
    return {name: (yours, right) for name, yours, right in pairs if not same(yours, right)}


def _difference(exercise: Exercise, answer: Answer, trial: Trial) -> str:
    if exercise.by_hand:
        short = run(exercise, answer, exercise.by_hand)
        trial = trial if short.error or is_right(exercise, short) else short
    told = [
        say("exercises.differs", name=name, expected=show(right), actual=show(yours))
        for name, (yours, right) in _wrong_parts(exercise, trial).items()
    ]
    return _lines(*told, _inputs(exercise, trial))


def _inputs(exercise: Exercise, trial: Trial) -> str:
    pairs = zip(exercise.parameters, trial.inputs, strict=True)
    return say("exercises.inputs", inputs=", ".join(f"{name} = {show(v)}" for name, v in pairs))
