"""What a check leaves in the saved notebook, for `gdlab --marks` to read."""

import time
from typing import Any

from IPython import get_ipython

from gdlab.exercises.answer import answer_of
from gdlab.exercises.cell_text import bare, definitions, fingerprint


def stamp(name: str, status: str, answer: Any) -> dict[str, Any]:
    """The metadata of the feedback's output.

    A verdict has its time, since execution counts start again with each kernel, and
    fingerprints of its code. The code itself could give away a teacher's solution.
    """
    facts: dict[str, Any] = {"exercise": name, "status": status}
    if status != "not attempted":
        facts["time"] = time.time()
        facts["code"] = [*map(fingerprint, _code_behind(answer))]
    return {"gdlab": facts}


def _code_behind(answer: Any) -> list[str]:
    """The running cell, and the latest definitions of the answer and of its helpers."""
    shell: Any = get_ipython()
    if not shell or not shell.history_manager:
        return []
    cells = [source for _, _, source in shell.history_manager.get_range(raw=True)]
    parts = {id(part) for part in [answer, *answer_of(answer).own]}
    variables = [variable for variable, value in shell.user_ns.items() if id(value) in parts]
    latest = [found[-1] for variable in variables if (found := definitions(variable, cells))]
    return [*map(bare, cells[-1:]), *latest]
