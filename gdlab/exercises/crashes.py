"""A crash in plain words: the line, Python's error, what that means, and the line's values."""

import ast
import builtins
import inspect
import linecache
import re
import traceback
from collections.abc import Iterator
from types import FrameType
from typing import Any

from gdlab.exercises.source import cell_nodes, outside_names
from gdlab.exercises.values import Sizes, describe, describe_shape
from gdlab.wording.language import InputError, say

Place = tuple[FrameType, Any]  # with its traceback.FrameSummary
NUMBER = r"'(int|float|numpy\.(int|float)\d+)'"
FUNCTION = r"'[\w.]*(function|method|Dispatcher|ufunc)'"
SHAPE = r"\([\d,]*\)"
# Python's words for a fault, and the message that puts it plainly. The first that fits is used.
MEANINGS = {
    r"'ellipsis'|ellipsis object|is Ellipsis": "dots",
    r"'NoneType'": "none",
    rf"broadcast.*? (?P<first>{SHAPE}).*? (?P<second>{SHAPE})": "shapes",
    r"matmul: .* mismatch|not aligned": "dot_lengths",
    r"matmul: .* enough dimensions|for @": "dot_of_number",
    r"InputError: [wb] \D*\d+ (values|个)": "model",
    r"bitwise_xor|for \^": "power",
    r"name '(?P<name>np)' is not defined": "no_numpy",
    r"name '(?P<name>compute_cost|compute_gradient)' is not defined": "no_import",
    r"name '(?P<name>\w+)' is not defined": "undefined",
    r"local variable '(?P<name>\w+)'": "no_start",
    r"has no attribute '(?P<name>\w+)'": "no_attribute",
    r"unexpected keyword argument '(?P<name>\w+)'": "no_keyword",
    r"missing (\d+ )?required": "too_few_arguments",
    r"takes .* (were|was) given": "too_many_arguments",
    r"unpack": "unpacking",
    r"object is not callable": "not_a_function",
    rf"{FUNCTION} object is not subscriptable": "square_brackets",
    rf"(operand|argument).*{FUNCTION}": "not_called",
    rf"{NUMBER} (object is not iterable|has no len)": "not_several",
    rf"{NUMBER} object (is not subscriptable|does not support item)|to scalar var": "not_an_array",
    r"with a sequence\.$|to Python scalars|ndarray.*__(format|round)__|truth value": "not_one",
    r"operand.*'(list|tuple)'|multiply sequence|concatenate (list|tuple)": "plain_list",
    r"list assignment index": "short_list",
    r"IndexError: .*out of (bounds|range)": "past_end",
    r"too many indices|AxisError|indices .* not tuple": "no_such_axis",
    r"only integers|indices must be|interpreted as an integer": "not_whole",
    r"Cannot cast .*float.* to .*int": "whole_array",
    r"ZeroDivisionError": "zero",
}


class Endless(BaseException):
    """Not an Exception, so that the learner's `except Exception` lets it through."""


class Prompted(BaseException):
    """Raised in place of asking for input."""


class Crash:
    """The last line of the learner's own that was running, and the variables that it saw."""

    def __init__(self, error: BaseException, notebook: dict[str, Any]) -> None:
        self.error = error
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        summaries = traceback.extract_tb(error.__traceback__, limit=len(frames))
        places: list[Place] = list(zip(frames, summaries, strict=True))
        places = [place for place in places if place[0].f_globals is notebook] or places
        if isinstance(error, Endless):
            places = list(_while_loops(places)) or places
        frame, self.place = places[-1]
        self.code, self.line = frame.f_code, self.place.line or ""
        self.locals = dict(frame.f_locals)
        outside = {name: notebook[name] for name in outside_names(self.code) & notebook.keys()}
        self.variables = {name: v for name, v in outside.items() if not callable(v)} | self.locals

    def report(self) -> str:
        name = self.code.co_qualname.partition(".<locals>")[0]
        place = say("crashes.stopped", name=name, line=self.place.lineno)
        code = f" `{self.line:.300}`" if self.line else ""
        return f"{place}{code}\n{self._error_told():.300}"

    def _error_told(self) -> str:
        if isinstance(self.error, Endless):
            return say("crashes.endless", seconds=f"{self.error.args[0]:g}")
        if isinstance(self.error, Prompted):
            return say("crashes.prompted")
        if isinstance(self.error, InputError):
            # Its first sentence is a fact. The rest is advice for those who call the lab directly.
            return re.split(r"(?<=\.) |(?<=。)", f"InputError: {self.error}")[0]
        told = "".join(traceback.format_exception_only(self.error)).strip()
        return re.sub(r"np\.(?:float|int)\d+\((.*?)\)", r"\1", told).replace("`", "'")

    def meaning(self, sizes: Sizes) -> str:
        for name in re.findall(r"(?<![\w.])(\w+)\(", self.line):
            is_variable = name in self.variables or name in self.code.co_varnames
            if is_variable and hasattr(builtins, name) and not callable(self.variables.get(name)):
                return say("crashes.hidden_builtin", name=name)
        for pattern, key in MEANINGS.items():
            if found := re.search(pattern, self._error_told()):
                blanks = found.groupdict()
                if key == "shapes":
                    shapes = {side: ast.literal_eval(text) for side, text in blanks.items()}
                    blanks = {side: describe_shape(shape, sizes) for side, shape in shapes.items()}
                return say(f"crashes.{key}", **blanks)
        return ""

    def _failing_part(self) -> str:
        place = self.place
        if place.lineno != place.end_lineno:
            return self.line
        whole = linecache.getline(place.filename, place.lineno)
        return whole.encode()[place.colno : place.end_colno].decode(errors="ignore")

    def values(self, sizes: Sizes) -> str:
        words = re.findall(r"(?<![\w.])\w+", self._failing_part())
        facts = [
            f"`{name}` {describe(self.variables[name], sizes)}"
            for name in dict.fromkeys(words)
            if name in self.variables and not inspect.ismodule(self.variables[name])
        ]
        return say("crashes.facts", facts=say("values.semicolon").join(facts)) if facts else ""


def _while_loops(places: list[Place]) -> Iterator[Place]:
    """The first line of each `while` that was under way."""
    for frame, place in places:
        loops = [node for node in cell_nodes(frame.f_code) if isinstance(node, ast.While)]
        for loop in loops:
            if loop.lineno <= place.lineno <= (loop.end_lineno or 0):
                yield frame, traceback.FrameSummary(place.filename, loop.lineno, place.name)
