"""What the runs of a wrong answer show, from the likeliest cause down to a worked example."""

import inspect
from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from typing import Any

import numpy as np

from gdlab.exercises.answer import Answer
from gdlab.exercises.catalogue import EXERCISES, Exercise
from gdlab.exercises.mistakes import Factor
from gdlab.exercises.source import ignores, statements
from gdlab.exercises.trial import Trial
from gdlab.exercises.values import Sizes, form, listed, numbers_in, parts, same, show
from gdlab.wording.language import say


def explanation(
    answer: Answer, failed: Trial, trials: list[Trial], exercise: Exercise | None
) -> Iterator[str]:
    """`exercise` is None for a teacher's own, of which only the cases are known."""
    sizes = _sizes(failed) if exercise else {}
    uses = _what_it_uses(answer, failed, exercise)
    if failed.crash:
        yield failed.crash.meaning(sizes)
        yield failed.crash.values(sizes)
        yield from uses
        yield _input(answer, failed, sizes)
    elif missing := _missing_results(failed):
        yield missing
        yield from uses
    elif exercise and (mistakes := _known_mistakes(exercise, trials)):
        yield from mistakes
        yield from uses
        yield _right_results(trials)
    else:
        yield from _wrong_forms(failed, sizes)
        yield from uses
        yield _right_results(trials)
        for name, yours in failed.wrong_results().items():
            due = show(failed.expected[name])
            yield say("exercises.differs", name=name, expected=due, actual=show(yours))
        yield _input(answer, failed, sizes)
        if exercise:
            yield exercise.worked(*failed.inputs)


def _sizes(trial: Trial) -> Sizes:
    *houses, features = trial.inputs[0].shape
    return dict.fromkeys(houses, "house") | {features: "feature"}


def _missing_results(trial: Trial) -> str | None:
    if trial.output is None:
        return say("exercises.no_return")
    if any(part is ... for part in parts(trial.output)):
        return say("exercises.dots")
    if not trial.is_complete():
        return say("exercises.count", count=len(trial.expected), returns=", ".join(trial.expected))
    return None


def _known_mistakes(exercise: Exercise, trials: list[Trial]) -> list[str]:
    """The formula, factor and order that together give the very same results in every trial."""
    factors = [("", lambda X: 1), *exercise.factors]
    orders = list(permutations(range(len(exercise.returns))))
    for mistake, formula in [("", exercise.solution), *exercise.formulas]:
        with np.errstate(all="ignore"):
            outputs = [parts(formula(*trial.inputs)) for trial in trials]
        for (slip, factor), order in product(factors, orders):
            if all(map(partial(_gives, factor, order), trials, outputs)):
                keys = filter(None, [mistake, slip, "" if order == orders[0] else "order"])
                return [say(f"mistakes.{key}", returns=", ".join(exercise.returns)) for key in keys]
    return []


def _gives(factor: Factor, order: tuple[int, ...], trial: Trial, output: list[Any]) -> bool:
    wanted = [factor(trial.inputs[0]) * value for value in output]
    return trial.is_complete() and all(map(same, [trial.results[i] for i in order], wanted))


def _wrong_forms(trial: Trial, sizes: Sizes) -> Iterator[str]:
    for name, value in trial.wrong_results().items():
        yours, due = form(value, sizes), form(trial.expected[name], sizes)
        if yours != due and numbers_in(trial.expected[name]) is not None:
            yield say("exercises.form", name=name, yours=yours, due=due)


def _what_it_uses(answer: Answer, trial: Trial, exercise: Exercise | None) -> Iterator[str]:
    """Facts about the function that stand beside any other cause."""
    arguments = answer.parameters[: len(trial.inputs)]
    asked = exercise.parameters if exercise else []
    if any(name in asked and asked[place] != name for place, name in enumerate(arguments)):
        yield say("exercises.order", parameters=", ".join(asked))
    if data := sorted(name for name, value in answer.outside.items() if _is_data(value)):
        yield say("exercises.outside", names=listed(data))
    body = statements(answer.function)
    if ignored := [name for name in arguments if ignores(body, name)]:
        yield say("exercises.ignored", names=listed(ignored))
    for name, earlier in EXERCISES.items():
        if earlier is not exercise and inspect.isfunction(answer.outside.get(f"my_{name}")):
            yield say("exercises.helper", name=name)


def _is_data(value: Any) -> bool:
    is_table = hasattr(type(value), "__array__")  # a DataFrame may have text in it too
    return is_table or numbers_in(value) is not None


def _right_results(trials: list[Trial]) -> str:
    if not all(map(Trial.is_complete, trials)):
        return ""
    wrong = {name for trial in trials for name in trial.wrong_results()}
    right = [name for name in trials[0].expected if name not in wrong]
    return say("exercises.right_parts", names=listed(right)) if right else ""


def _input(answer: Answer, trial: Trial, sizes: Sizes) -> str:
    named = zip(answer.parameters, trial.inputs, strict=False)
    inputs = listed(f"{name} = {show(value)}" for name, value in named)
    counts = [say(f"values.{thing}s", count=count) for count, thing in sizes.items()]
    key = "sized_input" if sizes else "input"
    return say(f"exercises.{key}", inputs=inputs, sizes=say("values.comma").join(counts))
