"""Watch a learner's code line by line, to stop a loop that does not end.

Tracing needs no signal or second process, so it works on every system and in any thread.
"""

import ast
import dis
import sys
import time
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from gdlab.exercises.source import Node, Source, is_learners, names, source_of, within

# Seconds. All but a stuck loop must also have run far more lines than the input calls for.
PATIENCE = {"stuck": 0.5, "while": 4.0, "for": 15.0}


class Endless(BaseException):
    """Not an Exception, so that the learner's `except Exception` lets it through."""

    def __init__(self, kind: str, line: int, condition: Node | None) -> None:
        self.kind, self.line, self.condition = kind, line, condition


class Watch:
    def __init__(self, enough_lines: int, patient: bool, lab_function: str) -> None:
        self.enough_lines, self.patient, self.lab_function = enough_lines, patient, lab_function
        self.lab_results: list[Any] = []
        self._lines, self._started = 0, time.monotonic()
        self._loops: dict[tuple[str, int], Endless] = {}

    def __call__(self, frame: FrameType, event: str, value: Any) -> Any:
        if not is_learners(frame.f_code.co_filename):
            return self._in_lab if frame.f_code.co_name == self.lab_function else None
        previous = -1
        frame.f_trace_opcodes = sys.version_info < (3, 12) and _jumps_on_the_spot(frame.f_code)

        def on_line(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal previous
            if event == ("opcode" if frame.f_trace_opcodes else "line"):
                self._lines += 1
                if frame.f_lasti <= previous:
                    self._on_turn(frame)
                previous = frame.f_lasti
            return on_line

        return on_line

    def _in_lab(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "return":
            self.lab_results.append(value)
        return self._in_lab

    def _on_turn(self, frame: FrameType) -> None:
        place = frame.f_code.co_filename, frame.f_lineno
        if place not in self._loops:
            self._loops[place] = _loop_at(source_of(frame.f_code), frame.f_lineno)
        loop = self._loops[place]
        suspect = loop.kind == "stuck" or self._lines > self.enough_lines
        if suspect and time.monotonic() - self._started >= PATIENCE[loop.kind] * self.patient:
            raise loop


@lru_cache(maxsize=256)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """Python 3.11 reports no lines from `while True: pass`, only its single steps."""
    steps = dis.get_instructions(code)
    return any(step.opname == "JUMP_BACKWARD" and step.argval == step.offset for step in steps)


def _loop_at(source: Source, line: int) -> Endless:
    whiles = [
        node
        for node in source.nodes
        if isinstance(node, ast.While) and node.lineno <= line <= (node.end_lineno or 0)
    ]
    for loop in whiles:
        if _is_stuck(loop):
            return Endless("stuck", loop.lineno, loop.test)
    if whiles:
        return Endless("while", whiles[-1].lineno, whiles[-1].test)
    return Endless("for" if source.text else "while", line, None)


def _is_stuck(loop: ast.While) -> bool:
    """Whether the loop has no way out, and nothing in it can change its condition."""
    if within(loop, ast.Break, ast.Return, ast.Raise, ast.Yield):
        return False
    if any(ast.unparse(call.func) != "len" for call in within(loop.test, ast.Call)):
        return False
    changed = names(loop, ast.Store)
    for node in within(loop, ast.Subscript, ast.Attribute):
        if not isinstance(node.ctx, ast.Load):
            changed |= names(node.value)
    for call in within(loop, ast.Call):
        if isinstance(call.func, ast.Attribute) and isinstance(call.func.value, ast.Name):
            changed.add(call.func.value.id)
    return not changed & names(loop.test)
