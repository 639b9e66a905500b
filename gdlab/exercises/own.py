"""A teacher's own exercise: inputs, and the results that they should give."""

from typing import Any

from gdlab.exercises.answer import answer_of
from gdlab.exercises.catalogue import Exercise
from gdlab.exercises.crashes import Crash
from gdlab.exercises.judge import Judgement, _is_blank
from gdlab.exercises.trial import call
from gdlab.exercises.values import same, show
from gdlab.wording.language import say


def judge_cases(function: Any, cases: Any) -> Judgement:
    answer = answer_of(function)
    for inputs, expected in cases:
        exercise = Exercise(function, ("result",), [], [], tuple, function)
        trial = call(exercise, answer.copy(), inputs, patient=True)
        if answer.is_stub() and _is_blank(trial):
            return Judgement("not attempted", say("exercises.untouched"))
        if trial.error:
            return Judgement("incorrect", Crash(trial.error).report())
        if not same(trial.output, expected):
            told = {"expected": show(expected), "actual": show(trial.output)}
            return Judgement("incorrect", say("exercises.own_differs", **told))
    return Judgement("correct", say("exercises.own_good"))
