"""`check` and `solution`, and how their results look in a notebook."""

import inspect
import re
import sys
from dataclasses import dataclass, field
from html import escape
from types import FrameType
from typing import Any

from IPython import get_ipython
from IPython.display import display

from gdlab.exercises import syntax
from gdlab.exercises.alpha import judge_alpha
from gdlab.exercises.catalogue import EXERCISES
from gdlab.exercises.judge import Judgement, Status, judge_lesson, judge_own
from gdlab.exercises.own import is_pair, own_trials
from gdlab.exercises.solutions import good_alpha
from gdlab.exercises.stamp import stamp
from gdlab.exercises.values import show
from gdlab.wording.formatting import number
from gdlab.wording.language import fault, say

syntax.install()

SOLUTIONS = {name: exercise.solution for name, exercise in EXERCISES.items()} | {
    "alpha": good_alpha
}
COLOURS = {"not attempted": "#8C8C8C", "incorrect": "#D55E00", "correct": "#009E73"}
MOST_PRINTED_LINES = 15


def _cell_number() -> int | None:
    return getattr(get_ipython(), "execution_count", None)


@dataclass(frozen=True)
class Feedback:
    name: str
    status: Status
    message: str
    _hints: list[str] = field(compare=False)
    _stamp: dict[str, Any] = field(compare=False)
    _cell: int | None = field(default_factory=_cell_number, compare=False)

    def __str__(self) -> str:
        return f"{self._heading()} {self.message}"

    def __repr__(self) -> str:
        """Short, since `check` has already shown the message."""
        return f"<{self.name}: {self.status}>"

    def _display(self) -> None:
        forms = {"text/plain": str(self), "text/html": self._repr_html_()}
        display(forms, raw=True, metadata=self._stamp)

    def _ipython_display_(self) -> None:
        # `check` has already shown it in the cell that made it.
        if _cell_number() != self._cell:
            self._display()

    def _heading(self) -> str:
        return say(f"exercises.{self.status.replace(' ', '_')}")

    def _repr_html_(self) -> str:
        return (
            f'<div style="border-left:5px solid {COLOURS[self.status]};padding:4px 10px">'
            f'<div style="white-space:pre-wrap"><b>{self._heading()}</b> '
            f"{_html(self.message)}</div>"
            f"{_folded(self._hints)}</div>"
        )


def _folded(hints: list[str]) -> str:
    """Each hint is folded inside the one before, so that they open one at a time."""
    opened = "".join(
        f"<details><summary>{say('exercises.hint', number=place)}</summary>{_html(hint)}"
        for place, hint in enumerate(hints, 1)
    )
    return opened + "</details>" * len(hints)


def _html(text: str) -> str:
    return re.sub("`([^`]*)`", r"<code>\1</code>", escape(text))


class Solution(str):
    """Source code, which a notebook shows highlighted."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}```"


class Interrupted(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a page of the helper's own frames.
        return [f"KeyboardInterrupt: {self}"]


def check(name: str, answer: Any, *, cases: Any = None, data: Any = None) -> Feedback:
    """Judge your answer to an exercise, a function or for "alpha" a number, and show feedback.

    `data=(X, y)` is what an α is tried on. An exercise of your own has any name, and
    `cases=[(inputs, result), ...]`, as in `check("rmse", my_rmse, cases=[((X, y), 27.6)])`.
    """
    if cases is None:
        _require_known(name)
    else:
        cases = own_trials(name, cases)
    if data is not None and not (is_pair(data) and name == "alpha" and cases is None):
        raise fault("exercises.data")
    try:
        judgement = _judge(name, answer, cases, data, caller=sys._getframe(1))
    except KeyboardInterrupt:
        raise Interrupted(say("exercises.interrupted")) from None
    metadata = stamp(name, judgement.status, answer)
    hints = [] if cases or judgement.status == "correct" else _hints(name)
    feedback = Feedback(name, judgement.status, judgement.message, hints, metadata)
    _show_printed(judgement.printed)
    if shell := get_ipython():
        feedback._display()
        # Outside a notebook a figure would open a window, and wait until it is closed.
        if judgement.draw and hasattr(shell, "kernel"):
            judgement.draw()
    else:
        print(feedback)
    return feedback


def _judge(name: str, answer: Any, cases: Any, data: Any, caller: FrameType) -> Judgement:
    if answer is None or answer is ...:
        return Judgement("not attempted", say("exercises.untouched"))
    if name == "alpha" and not cases:
        return judge_alpha(answer, data)
    if not callable(answer):
        return Judgement("incorrect", say("exercises.not_a_function", value=show(answer)))
    if cases:
        return judge_own(cases, answer, caller)
    return judge_lesson(EXERCISES[name], answer, caller)


def _hints(name: str) -> list[str]:
    return [*say(f"hints.{name}").splitlines(), say("exercises.see_solution", name=name)]


def _show_printed(printed: str) -> None:
    lines = printed.splitlines()
    for line in lines[:MOST_PRINTED_LINES]:
        print(f"{line:.500}")
    if len(lines) > MOST_PRINTED_LINES:
        print(say("exercises.more_printed", count=len(lines) - MOST_PRINTED_LINES))


def solution(name: str) -> Solution:
    """The worked answer to an exercise."""
    _require_known(name)
    # A pasted answer must run in the notebook, where the annotations' names are unknown.
    signature = inspect.signature(SOLUTIONS[name])
    body = inspect.getsource(SOLUTIONS[name]).partition(":\n")[2]
    source = f"def {SOLUTIONS[name].__name__}({', '.join(signature.parameters)}):\n{body}"
    if name == "alpha":
        value = say("exercises.alpha_solution", alpha=number(good_alpha(), 2))
        source += f"\n\nmy_alpha = good_alpha()  # {value}\n"
    return Solution(source)


def _require_known(name: str) -> None:
    if not isinstance(name, str) or name not in SOLUTIONS:
        raise fault("exercises.unknown", names=", ".join(f'"{known}"' for known in SOLUTIONS))
