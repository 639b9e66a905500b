"""What a learner's code shows without being run."""

import ast
import dis
import inspect
import linecache
import warnings
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any


@lru_cache
def outside_names(code: CodeType) -> set[str]:
    """The names that this code looks up in the notebook."""
    return {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}


def cell_nodes(code: CodeType) -> list[Any]:
    """All the syntax of the cell or file. Python keeps none for code given to `exec`."""
    text = "".join(linecache.getlines(code.co_filename))
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(text)))
    except SyntaxError:
        return []


def statements(function: Callable[..., Any]) -> list[ast.stmt]:
    """The body of a plain `def`, if its text is known."""
    if inspect.isfunction(function := inspect.unwrap(function)):
        code = function.__code__
        for node in cell_nodes(code):
            if isinstance(node, ast.FunctionDef) and node.lineno == code.co_firstlineno:
                return node.body
    return []


def mentions(node: ast.AST, name: str) -> bool:
    return any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(node))


def ignores(body: list[ast.stmt], argument: str) -> bool:
    """Whether the argument is never named, or is replaced before it is read."""
    first = next((statement for statement in body if mentions(statement, argument)), None)
    if not isinstance(first, ast.Assign):
        return bool(body) and first is None
    targets = [part for target in first.targets for part in getattr(target, "elts", [target])]
    return argument in map(ast.unparse, targets) and not mentions(first.value, argument)
