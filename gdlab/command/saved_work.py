"""What a saved notebook shows of its exercises. None of its code is run."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

UNCHECKED = "unchecked"  # the starter code was changed, but no verdict on that was saved
WORST_TO_BEST = ("not attempted", UNCHECKED, "incorrect", "correct")
CALL = re.compile(r"""^[^#\n]*?\bcheck\(\s*(?:name\s*=\s*)?["'](\w+)["']""", re.MULTILINE)
BLANK = re.compile(r"(return|=) *\.\.\. *$", re.MULTILINE)
# Version 0.1 saved its feedback with no metadata, so its verdict is in its first words.
HEADINGS = {
    "correct": ("✓ Correct.", "✓ 正确。"),
    "incorrect": ("✗ Not yet.", "✗ 还不对。"),
}


def read_marks(path: Path) -> dict[str, str]:
    """The best saved result of each exercise that is in the notebook."""
    cells = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    results: dict[str, list[str]] = {}
    untouched = set()
    for cell in cells:
        source = "".join(cell["source"])
        names = CALL.findall(source) or re.findall(r"^ex-(\w+)$", cell.get("id", ""))
        if BLANK.search(source):
            untouched.update(names)
        for name in names:
            results.setdefault(name, [])
        for output in cell.get("outputs", []):
            for name, status in _verdicts(output, names):
                results.setdefault(name, []).append(status)
    for name, statuses in results.items():
        statuses.append("not attempted" if name in untouched else UNCHECKED)
    return {name: max(statuses, key=WORST_TO_BEST.index) for name, statuses in results.items()}


def _verdicts(output: dict[str, Any], names: list[str]) -> Iterator[tuple[str, str]]:
    """`names` are the exercises that the output's cell checks, in order."""
    if stamp := output.get("metadata", {}).get("gdlab"):
        yield stamp["exercise"], stamp["status"]
    elif len(set(names)) == 1 or (names and output["output_type"] == "execute_result"):
        text = "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
        for status, headings in HEADINGS.items():
            if any(line.startswith(headings) for line in text.splitlines()):
                yield names[-1], status
        # A NameError may mean only that the cells above had not been run.
        if output["output_type"] == "error" and output["ename"] != "NameError":
            yield names[-1], "incorrect"
