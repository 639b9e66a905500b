"""Run a learner's function as it is written, without harm to the notebook.

A tracer follows it. That needs no signal or second process, so it works on every system.
"""

import builtins
import copy
import inspect
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, Self
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
from IPython.utils.capture import capture_output

from gdlab.exercises.crashes import Crash, Endless, Prompted
from gdlab.exercises.source import outside_names
from gdlab.exercises.trial import Trial
from gdlab.exercises.values import parts

SECONDS = 5.0  # of processor time in one run, so that a busy server stops nobody early
TURNS_BETWEEN_LOOKS = 10_000  # at the clock; a short loop after a slow import is never stopped
DEFINED_IN_A_LESSON = "zscore_normalize_features"


class Answer:
    """Inside `with`, the notebook holds copies of whatever data the function names.

    Its runs share those copies, so a total that is never reset shows in the second run.
    """

    def __init__(self, function: Callable[..., Any], caller: FrameType, barred: str = "") -> None:
        """`barred` names the lab's function that would do the whole exercise."""
        self.function, self._barred = function, barred
        self.parameters = list(inspect.signature(function).parameters)
        self.outside: dict[str, Any] = {}  # the notebook's own values, by the names that it uses
        self.lent: list[Any] = []  # the results of the barred function
        self._notebook = getattr(inspect.unwrap(function), "__globals__", caller.f_globals)
        self._cell = caller.f_code.co_filename

    def __enter__(self) -> Self:
        self._before = dict(self._notebook)
        return self

    def __exit__(self, *error: object) -> None:
        self._notebook.update(self._before)
        for name in self._notebook.keys() - self._before.keys():
            del self._notebook[name]

    def run(self, trial: Trial) -> None:
        self._turns, self._deadline = 0, time.thread_time() + SECONDS
        trial.given = tuple(map(_unshared, trial.inputs))
        debugger = sys.gettrace()
        with _quietly() as captured:
            try:
                sys.settrace(self._on_call)
                trial.output = self.function(*trial.given)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                trial.crash = Crash(error, self._notebook)
            finally:
                sys.settrace(debugger)
        trial.printed = captured.stdout

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        is_barred = frame.f_code.co_name == self._barred and self._is_the_labs(frame)
        if frame.f_globals is self._notebook:
            self._copy_in(outside_names(frame.f_code))
        elif not is_barred:
            return None
        previous = -1

        def on_step(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal previous
            if event == "line":
                # Stopping only as a loop turns keeps clear of a bare `except` in its body.
                if frame.f_lasti <= previous:
                    self._on_turn()
                previous = frame.f_lasti
            elif event == "return" and is_barred:
                self.lent += parts(value)
            return on_step

        return on_step

    def _is_the_labs(self, frame: FrameType) -> bool:
        """A learner may give a function of their own the same name."""
        in_the_helper = frame.f_globals.get("__name__", "").startswith("gdlab.")
        in_another_cell = frame.f_code.co_filename != self._cell
        return in_the_helper or (self._barred == DEFINED_IN_A_LESSON and in_another_cell)

    def _copy_in(self, names: set[str]) -> None:
        for name in names:
            if name in self._before and name not in self.outside:
                self.outside[name] = self._before[name]
                self._notebook[name] = _unshared(self._notebook[name])

    def _on_turn(self) -> None:
        self._turns += 1
        if self._turns % TURNS_BETWEEN_LOOKS == 0 and time.thread_time() > self._deadline:
            raise Endless(SECONDS)


def _unshared(value: Any) -> Any:
    if not callable(value):
        with suppress(Exception):  # modules and open files have no copies
            return copy.deepcopy(value)
    return value


@contextmanager
def _quietly() -> Iterator[Any]:
    """Hold back what the learner's code prints, asks, warns and draws."""
    figures = set(plt.get_fignums())
    with (
        capture_output() as captured,
        patch.object(builtins, "input", side_effect=Prompted),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        try:
            yield captured
        finally:
            for figure in set(plt.get_fignums()) - figures:
                plt.close(figure)
