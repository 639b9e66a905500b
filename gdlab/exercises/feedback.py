"""`check` and `solution`, and how their results look in a notebook."""

import inspect
import re
from dataclasses import dataclass
from html import escape
from typing import Any

from gdlab.exercises.alpha import judge_alpha
from gdlab.exercises.catalogue import EXERCISES
from gdlab.exercises.judge import Status, judge_function
from gdlab.exercises.solutions import good_alpha
from gdlab.wording.language import fault, say

SOLUTIONS = {name: exercise.solution for name, exercise in EXERCISES.items()} | {
    "alpha": good_alpha
}
COLOURS = {"not attempted": "#8C8C8C", "incorrect": "#D55E00", "correct": "#009E73"}


@dataclass(frozen=True)
class Feedback:
    name: str
    status: Status
    message: str

    def __repr__(self) -> str:
        return f"{self._heading()} {self.message}"

    def _heading(self) -> str:
        return say(f"exercises.{self.status.replace(' ', '_')}")

    def _repr_html_(self) -> str:
        return (
            f'<div style="border-left:5px solid {COLOURS[self.status]};padding:4px 10px">'
            f'<div style="white-space:pre-wrap"><b>{self._heading()}</b> '
            f"{_html(self.message)}</div>"
            f"{'' if self.status == 'correct' else self._hints()}</div>"
        )

    def _hints(self) -> str:
        """Each hint is folded inside the one before, so that they open one at a time."""
        hints = say(f"hints.{self.name}").splitlines()
        hints.append(say("exercises.see_solution", name=self.name))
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


def check(name: str, answer: Any) -> Feedback:
    """Judge your answer to an exercise: a function, or for "alpha" a number."""
    _require_known(name)
    if answer is None or answer is ...:
        return Feedback(name, "not attempted", say("exercises.untouched"))
    judgement = judge_alpha(answer) if name == "alpha" else judge_function(EXERCISES[name], answer)
    return Feedback(name, *judgement)


def solution(name: str) -> Solution:
    """The worked answer to an exercise."""
    _require_known(name)
    # A pasted answer must run in the notebook, where the annotations' names are unknown.
    signature = inspect.signature(SOLUTIONS[name])
    body = inspect.getsource(SOLUTIONS[name]).partition(":\n")[2]
    source = f"def {SOLUTIONS[name].__name__}({', '.join(signature.parameters)}):\n{body}"
    return Solution(source + ("\n\nmy_alpha = good_alpha()\n" if name == "alpha" else ""))


def _require_known(name: str) -> None:
    if not isinstance(name, str) or name not in SOLUTIONS:
        raise fault("exercises.unknown", names=", ".join(f'"{known}"' for known in SOLUTIONS))
