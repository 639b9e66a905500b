"""The text of the learner's cell or file, and the pieces of it that Python points at."""

import ast
import linecache
import os
import site
import sysconfig
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, islice
from types import CodeType
from typing import Any

from gdlab.inputs.resources import PACKAGE

Node = Any  # a syntax node that has a position; `ast.AST` does not promise one
LIBRARIES = (
    f"{PACKAGE}{os.sep}",
    sysconfig.get_path("stdlib"),
    *(folder for folder in site.getsitepackages() if folder.endswith("-packages")),
    site.getusersitepackages(),
    "<frozen",
)


@cache
def is_learners(filename: str) -> bool:
    return not filename.startswith(LIBRARIES)


class Source:
    """Empty where Python keeps no text, as for code given to `exec`."""

    def __init__(self, text: str) -> None:
        self.text, self.lines = text, text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        try:
            with warnings.catch_warnings(action="ignore"):
                self.nodes: list[Node] = list(ast.walk(ast.parse(text)))
        except SyntaxError:
            self.nodes = []

    def line(self, number: int) -> str:
        return self.lines[number - 1].strip() if 0 < number <= len(self.lines) else ""

    def span(self, node: Node) -> tuple[int, int]:
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, column: int) -> int:
        # Python counts columns in bytes.
        return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def of(self, node: Node) -> str:
        return self.text[slice(*self.span(node))]

    def replaced(self, changes: dict[Node, str]) -> str:
        text = self.text
        for node in sorted(changes, key=self.span, reverse=True):
            start, end = self.span(node)
            text = text[:start] + changes[node] + text[end:]
        return text

    def definition(self, code: CodeType) -> Node | None:
        found = [
            node
            for node in self.nodes
            if isinstance(node, ast.FunctionDef | ast.Lambda)
            and getattr(node, "name", "<lambda>") == code.co_name
            and [*getattr(node, "decorator_list", []), node][0].lineno == code.co_firstlineno
        ]
        return found[0] if len(found) == 1 else None

    def running(self, code: CodeType, instruction: int) -> Node | None:
        """The innermost piece that the instruction at this offset belongs to."""
        place = next(islice(code.co_positions(), instruction // 2, None))
        fields = ("lineno", "end_lineno", "col_offset", "end_col_offset")
        found = [n for n in self.nodes if tuple(getattr(n, f, -1) for f in fields) == place]
        return found[-1] if found else None


def source_of(code: CodeType) -> Source:
    lines = linecache.getlines(code.co_filename) if is_learners(code.co_filename) else []
    return _parsed("".join(lines))


_parsed = lru_cache(maxsize=32)(Source)


def within(node: Node, *kinds: type) -> list[Node]:
    return [part for part in ast.walk(node) if isinstance(part, kinds)]


def names(node: Node, use: type = ast.Load) -> set[str]:
    return {name.id for name in within(node, ast.Name) if isinstance(name.ctx, use)}


def nested(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of every function and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)
