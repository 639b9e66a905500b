"""What a saved notebook shows of its exercises. None of its code is run."""

import json
import re
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gdlab.exercises import cell_text

NOT_ATTEMPTED = "not attempted"
UNCHECKED = "unchecked"  # an answer was written, but no verdict on it was saved
EDITED = "edited"  # the code that got the latest verdict is no longer in the notebook
PLACEHOLDER = re.compile(r"[.,]*|None|0|pass|raiseNotImplementedError.*")
# Version 0.1 saved its feedback with no metadata, so its verdict is in its first words.
HEADINGS = {
    "correct": ("✓ Correct.", "✓ 正确。"),
    "incorrect": ("✗ Not yet.", "✗ 还不对。"),
}


@dataclass(frozen=True)
class Verdict:
    status: str
    time: float = 0  # versions 0.1 and 0.2 saved neither this nor `code`
    code: frozenset[str] = frozenset()


class Cell:
    def __init__(self, saved: dict[str, Any]) -> None:
        self.source, self.id = "".join(saved["source"]), saved.get("id", "")
        self.count = int(saved.get("execution_count") or 0)
        self.checks = cell_text.checked_in(self.source, self.id)
        self.verdicts: dict[str, list[Verdict]] = defaultdict(list)
        for output in saved.get("outputs", []):
            for name, verdict in _verdicts(output, [*self.checks]):
                self.verdicts[name].append(verdict)

    def exercises(self, known: Container[str]) -> list[str]:
        """A name that nothing vouches for is a misspelling, or is given to another `check`."""
        vouched = self.id.startswith("ex-") or cell_text.brings_cases(self.source)
        return [*self.verdicts, *(name for name in self.checks if vouched or name in known)]


def read_marks(path: Path, known: Container[str] = ()) -> dict[str, str]:
    """How each exercise in the notebook stands."""
    saved = json.loads(path.read_bytes())["cells"]
    cells = [Cell(cell) for cell in saved if cell["cell_type"] == "code"]
    names = dict.fromkeys(name for cell in cells for name in cell.exercises(known))
    present = {fingerprint for cell in cells for fingerprint in _fingerprints(cell.source)}
    latest = {name: _latest(name, cells) for name in names}
    return {name: last.status if last.code <= present else EDITED for name, last in latest.items()}


def _fingerprints(source: str) -> Iterator[str]:
    return map(cell_text.fingerprint, [cell_text.bare(source), *cell_text.statements(source)])


def _latest(name: str, cells: list[Cell]) -> Verdict:
    """The latest verdict on an answer. With no time saved, the cells' counts give the order."""
    variables = {cell.checks[name] for cell in cells if name in cell.checks}
    history, has_starter = [], False
    for cell in sorted(cells, key=lambda cell: cell.count):
        answers = [
            definition
            for variable in variables
            for definition in cell_text.definitions(variable, [cell.source])
        ]
        if not all(map(_is_starter, answers)):
            history.append(Verdict(UNCHECKED))
        verdicts = cell.verdicts.get(name, [])
        history += [verdict for verdict in verdicts if verdict.status != NOT_ATTEMPTED]
        has_starter = has_starter or bool(answers or verdicts)
    history.sort(key=lambda verdict: verdict.time)
    return history[-1] if history else Verdict(NOT_ATTEMPTED if has_starter else UNCHECKED)


def _is_starter(definition: str) -> bool:
    lines = definition.split()
    returned = [line.removeprefix("return") for line in lines if line.startswith("return")]
    results = returned or [lines[-1].rpartition("=")[2]]
    has_gap = any(line.endswith("=...") for line in lines)
    return has_gap or all(map(PLACEHOLDER.fullmatch, results))


def _verdicts(output: dict[str, Any], names: list[str]) -> Iterator[tuple[str, Verdict]]:
    """`names` are the exercises that the output's cell checks, in order."""
    if stamp := output.get("metadata", {}).get("gdlab"):
        if stamp["status"] not in (*HEADINGS, NOT_ATTEMPTED):
            raise ValueError(stamp["status"])
        time, code = float(stamp.get("time", 0)), frozenset(stamp.get("code", []))
        yield str(stamp["exercise"]), Verdict(stamp["status"], time, code)
    elif len(names) == 1 or (names and output["output_type"] == "execute_result"):
        text = "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
        for line in text.splitlines():
            for status, headings in HEADINGS.items():
                if line.startswith(headings):
                    yield names[-1], Verdict(status)
