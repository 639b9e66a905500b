"""Say why a line raised, from the values that it was working on. Never guess from the error."""

import ast
import builtins
import re
from collections.abc import Iterator
from contextlib import suppress
from numbers import Integral, Number
from typing import Any

import numpy as np

from gdlab.exercises.source import Node, is_learners, names, source_of, within
from gdlab.exercises.trial import quietly
from gdlab.exercises.values import describe, numbers_in, show
from gdlab.exercises.watch import PATIENCE, Endless
from gdlab.wording.language import InputError, say

UNKNOWN: Any = object()


class Crash:
    """The last line of the learner's own that was running, and its variables."""

    def __init__(self, error: BaseException) -> None:
        steps, step = [], error.__traceback__
        while step:
            steps.append(step)
            step = step.tb_next
        step = ([s for s in steps if is_learners(s.tb_frame.f_code.co_filename)] or steps)[-1]
        self.error, self.frame = error, step.tb_frame
        self.line = error.line if isinstance(error, Endless) else step.tb_lineno
        self.source = source_of(self.frame.f_code)
        self.node = self.source.running(self.frame.f_code, step.tb_lasti)

    def report(self) -> str:
        """The line and Python's message, with nothing added."""
        told = f"{type(self.error).__name__}: {self.error}"
        if isinstance(self.error, InputError):
            # Its first sentence is a fact. The rest is advice for those who call the lab directly.
            told = re.split(r"(?<=\.) |(?<=。)", told)[0]
        told = re.sub(r"np\.(?:float|int|str_)\d*\(([^()]*)\)", r"\1", told).replace("`", "'")
        return f"{self.place('stopped')}\n{told:.300}"

    def place(self, key: str) -> str:
        code = self.source.line(self.line)
        name = self.frame.f_code.co_qualname.split(".<locals>")[0]
        return say(f"crashes.{key}", line=self.line, name=name) + (f" `{code}`" if code else "")

    def value(self, node: Node) -> Any:
        """What a piece of the line is worth. Pieces that may have side effects are not rerun."""
        for call in within(node, ast.Call):
            if not re.fullmatch(
                r"np\.\w+|len|sum|abs|.*\.(mean|std|sum|reshape|dot)", ast.unparse(call.func)
            ):
                return UNKNOWN
        with quietly(), suppress(Exception):
            return eval(ast.unparse(node), self.frame.f_globals | dict(self.frame.f_locals))
        return UNKNOWN

    def operands(self) -> list[tuple[str, Any]]:
        match self.node:
            case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
                pieces = [left, right]
            case ast.Subscript(whole, index):
                pieces = [whole, *getattr(index, "elts", [index])]
            case ast.Call(ast.Attribute(owner), given) if isinstance(self.value(owner), np.ndarray):
                pieces = [owner, *given]
            case ast.Call(_, given):
                pieces = given
            case ast.Attribute(inner) | ast.UnaryOp(_, inner) | ast.For(_, inner):
                pieces = [inner]
            case _:
                pieces = []
        return self._known(pieces)

    def _known(self, pieces: list[Any]) -> list[tuple[str, Any]]:
        found = [
            (self.source.of(p), self.value(p)) for p in pieces if not isinstance(p, ast.Constant)
        ]
        return [(code, value) for code, value in found if value is not UNKNOWN]

    def facts(self, operands: list[tuple[str, Any]]) -> str:
        told = [describe(*pair) for pair in operands if not hasattr(pair[1], "__name__")]
        return say("crashes.facts", facts=say("crashes.separator").join(told)) if told else ""

    def endless(self) -> str:
        assert isinstance(self.error, Endless)
        condition = self.error.condition
        if self.error.kind == "stuck":
            advice = say("crashes.stuck", condition=self.source.of(condition))
            return f"{self.place('never_ends')}\n{advice}"
        variables = [ast.Name(name) for name in sorted(names(condition))] if condition else []
        values = [(name.id, self.value(name)) for name in variables]
        waited = say("crashes.waited", seconds=round(PATIENCE[self.error.kind]))
        facts = self.facts([pair for pair in values if pair[1] is not UNKNOWN])
        return f"{self.place('not_ended')}\n{waited}\n{facts}".strip()

    def cause(self) -> str | None:
        rules = (_missing_name, _power, _loop, _not_a_function, _not_called, _plain_list, _index)
        return next((cause for rule in rules for cause in rule(self)), None)

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, f"{type(self.error).__name__}: {self.error}"))


def _missing_name(crash: Crash) -> Iterator[str]:
    if not (
        isinstance(crash.error, NameError) and (quoted := re.search(r"'(\w+)'", str(crash.error)))
    ):
        return
    name = quoted[1]
    called = re.search(rf"(?<![\w.]){name}\(", crash.source.line(crash.line))
    if called and hasattr(builtins, name):
        yield say("crashes.hidden_builtin", code=name)
    elif called and name in ("mean", "std", "sqrt", "dot", "zeros", "square", "array"):
        yield say("crashes.numpys", name=name)
    elif not crash.says("is not defined"):
        yield say("crashes.no_start", name=name)
    elif name == "np":
        yield say("crashes.no_import", name=name, line="import numpy as np")
    elif name in ("compute_cost", "compute_gradient"):
        yield say("crashes.no_import", name=name, line=f"from lab_utils_multi import {name}")
    elif alike := [known for known in crash.frame.f_locals if known.lower() == name.lower()]:
        yield say("crashes.capitals", name=name, known=alike[0])
    else:
        yield say("crashes.undefined", name=name)


def _plain_list(crash: Crash) -> Iterator[str]:
    if isinstance(crash.node, ast.BinOp | ast.AugAssign) and crash.says("'list'|multiply sequence"):
        for code, value in crash.operands():
            if isinstance(value, list) and value and numbers_in(value) is not None:
                yield say("crashes.plain_list", code=code)


def _power(crash: Crash) -> Iterator[str]:
    if crash.says(r"^TypeError.*(bitwise_xor|for \^)"):
        yield say("edits.power")


def _loop(crash: Crash) -> Iterator[str]:
    if not crash.says("object is not iterable"):
        return
    loops = [n for n in crash.source.nodes if isinstance(n, ast.For | ast.comprehension)]
    for loop in loops:
        if loop.iter.lineno == crash.line and isinstance(crash.value(loop.iter), Integral):
            yield say("crashes.loop_over_number", code=crash.source.of(loop.iter))


def _not_a_function(crash: Crash) -> Iterator[str]:
    if not (isinstance(crash.node, ast.Call) and crash.says("object is not callable")):
        return
    code, value = crash.source.of(crash.node.func), crash.value(crash.node.func)
    if value is UNKNOWN or callable(value):
        return
    if hasattr(builtins, code):
        yield say("crashes.hidden_builtin", code=code)
    elif not crash.node.args:
        yield say("crashes.needs_no_brackets", code=code)
    elif isinstance(value, Number) and not isinstance(crash.node.func, ast.Attribute):
        yield say("crashes.number_called", code=code)
    elif isinstance(value, np.ndarray | list | tuple):
        yield say("crashes.array_called", code=code)


def _not_called(crash: Crash) -> Iterator[str]:
    for code, value in crash.operands():
        if callable(value) and crash.says(f"'[\\w.]*{type(value).__name__}'"):
            if isinstance(crash.node, ast.Subscript) and code.endswith(show(value)):
                yield say("crashes.square_brackets", code=code)
            elif code in vars(builtins):
                yield say("crashes.builtin_as_value", code=code)
            else:
                yield say("crashes.not_called", code=code, name=show(value))


def _index(crash: Crash) -> Iterator[str]:
    if not isinstance(crash.node, ast.Subscript):
        return
    code, whole = crash.source.of(crash.node.value), crash.value(crash.node.value)
    if isinstance(whole, Number):
        yield say("crashes.number_indexed", code=code)
    if not isinstance(whole, np.ndarray | list | tuple):
        return
    if isinstance(whole, list) and not whole and isinstance(crash.node.ctx, ast.Store):
        yield say("crashes.empty_list", code=code)
    pieces = getattr(crash.node.slice, "elts", [crash.node.slice])
    sizes = whole.shape if isinstance(whole, np.ndarray) else (len(whole),)
    for piece, size in zip(pieces, sizes, strict=False):
        index, told = crash.value(piece), {"code": code, "index": crash.source.of(piece)}
        if isinstance(index, float) or isinstance(index, np.ndarray) and index.dtype == float:
            yield say("crashes.not_whole", **told)
        if isinstance(index, Integral) and int(index) >= size > 0 and crash.says("out of"):
            loop = _fixed_loop(crash, piece)
            is_fixed = isinstance(piece, ast.Constant) and code.isidentifier()
            key = "fixed_loop" if loop else "fixed_index" if is_fixed else "past_end"
            yield say(f"crashes.{key}", code=code, value=index, last=size - 1, loop=loop)


def _fixed_loop(crash: Crash, index: Node) -> str:
    """Such as `for j in range(4)`, if the index comes from a loop like that around the crash."""
    for loop in crash.source.nodes:
        if isinstance(loop, ast.For) and index in ast.walk(loop):
            head = f"for {ast.unparse(loop.target)} in {ast.unparse(loop.iter)}"
            if re.fullmatch(rf"for {re.escape(ast.unparse(index))} in range\([\d, ]+\)", head):
                return head
    return ""
