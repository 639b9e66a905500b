"""What a check leaves in the saved notebook, for `gdlab --marks` to read."""

import inspect
import time
from collections.abc import Iterator
from typing import Any

from IPython import get_ipython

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
    return [*map(bare, cells[-1:]), *_latest_definitions(answer, shell.user_ns, cells)]


def _latest_definitions(answer: Any, notebook: dict[str, Any], cells: list[str]) -> Iterator[str]:
    functions = {variable for variable, value in notebook.items() if inspect.isfunction(value)}
    waiting = {variable for variable, value in notebook.items() if value is answer}
    while waiting:
        functions -= waiting
        for definition in definitions(waiting.pop(), cells)[-1:]:
            yield definition
            waiting |= {helper for helper in functions if f"{helper}(" in definition}
