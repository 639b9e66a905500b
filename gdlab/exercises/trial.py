"""One run of an answer: its inputs, the results that are due, and what came of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gdlab.exercises.crashes import Crash
from gdlab.exercises.values import parts, same

Inputs = tuple[Any, ...]


@dataclass
class Trial:
    inputs: Inputs
    expected: dict[str, Any]  # each result, by its name
    agrees: Callable[[Any, Any], bool] = same
    given: Inputs = ()  # the copies that the function got, as it left them
    output: Any = None
    crash: Crash | None = None
    printed: str = ""

    @property
    def results(self) -> list[Any]:
        return [self.output] if len(self.expected) == 1 else parts(self.output)

    def is_complete(self) -> bool:
        return not self.crash and len(self.results) == len(self.expected)

    def wrong_results(self) -> dict[str, Any]:
        named = zip(self.expected, self.results, strict=True)
        return {name: value for name, value in named if not self.agrees(value, self.expected[name])}

    def is_right(self) -> bool:
        return self.is_complete() and not self.wrong_results()
