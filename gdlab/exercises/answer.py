"""A learner's function, what it takes from the notebook, and copies of it to experiment on."""

import ast
import copy
import dis
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from gdlab.exercises.source import Node, Source, is_learners, names, nested, source_of


@dataclass(frozen=True)
class Answer:
    function: Callable[..., Any]
    own: list[FunctionType]  # the function and the learner's helpers that it calls
    outside: dict[str, Any]  # every name that they read from the notebook
    edited: dict[FunctionType, CodeType] = field(default_factory=dict)

    def copy(self) -> Callable[..., Any]:
        """The function in a copy of the notebook, so that no run can spoil the learner's data."""
        if not self.own:
            return self.function
        notebook = dict(self.own[0].__globals__)
        twins = {function: self._twin(function, notebook) for function in self.own}
        for name, value in self.outside.items():
            notebook[name] = (
                twins.get(value, value) if inspect.isfunction(value) else _unshared(value)
            )
        return twins[self.own[0]]

    def _twin(self, function: FunctionType, notebook: dict[str, Any]) -> FunctionType:
        code = self.edited.get(function, function.__code__)
        defaults = tuple(map(_unshared, function.__defaults__ or ()))
        twin = FunctionType(code, notebook, None, defaults, function.__closure__)
        twin.__kwdefaults__ = function.__kwdefaults__
        vars(twin).update(vars(function))
        return twin

    def definitions(self) -> Iterator[tuple[FunctionType, Source, Node]]:
        """The learner's functions whose text is known."""
        for function in self.own:
            source = source_of(function.__code__)
            if definition := source.definition(function.__code__):
                yield function, source, definition

    def is_stub(self) -> bool:
        """Whether it uses no variable at all, even in lines below a `return`."""
        if not self.own:
            return False
        code = self.own[0].__code__
        used = _reads(code, "LOAD_FAST", "LOAD_GLOBAL", "LOAD_DEREF") | set(code.co_names)
        if isinstance(definition := source_of(code).definition(code), ast.FunctionDef):
            used = used.union(*map(names, definition.body))
        return used <= {"NotImplementedError"}


def answer_of(function: Callable[..., Any]) -> Answer:
    if not (inspect.isfunction(function) and is_learners(function.__code__.co_filename)):
        return Answer(function, [], {})
    notebook, own, outside = function.__globals__, [function], {}
    for caller in own:
        for name in sorted(_reads(caller.__code__, "LOAD_GLOBAL") & notebook.keys()):
            value = outside[name] = notebook[name]
            if inspect.isfunction(value) and value.__globals__ is notebook and value not in own:
                own.append(value)
    return Answer(function, own, outside)


def _unshared(value: Any) -> Any:
    return copy.copy(value) if isinstance(value, np.ndarray | list | dict) else value


def _reads(code: CodeType, *operations: str) -> set[str]:
    steps = (step for part in nested(code) for step in dis.get_instructions(part))
    return {step.argval for step in steps if step.opname.startswith(operations)}
