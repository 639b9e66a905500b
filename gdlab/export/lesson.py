"""A notebook, as far as its page needs it. Its stored outputs are not read."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gdlab.exercises import cell_text
from gdlab.wording.language import fault, say

NOTEBOOK_ONLY = "notebook-only"  # the tag of a cell, or the class of a part of one
HEADING = re.compile(r"^#+ +(.+)", re.MULTILINE)


class Cell:
    def __init__(self, saved: dict[str, Any], number: int, path: Path) -> None:
        self.kind, self.source = saved["cell_type"], "".join(saved["source"])
        self.id = str(saved.get("id", f"cell-{number}"))
        metadata = saved.get("metadata", {})
        self.tags = set(metadata.get("tags", []))
        self.is_collapsed = bool(metadata.get("jupyter", {}).get("source_hidden"))
        self.attachments = saved.get("attachments", {})
        self.exercises = [*cell_text.checked_in(self.source, self.id)]
        self.outputs: list[Any] = []
        self._number, self._path = number, path

    def place(self) -> str:
        """Jupyter shows neither a cell's number nor its id, so its first line is quoted."""
        line = self.source.strip().splitlines()[0]
        return say("page.place", path=self._path, number=self._number, line=f"{line:.60}")


@dataclass
class Lesson:
    path: Path
    cells: list[Cell]
    # These two are learned by running it.
    language: str = "en"
    solutions: dict[str, str] = field(default_factory=dict)

    @property
    def page(self) -> str:
        return f"{self.path.stem}.html"

    @property
    def shown(self) -> list[Cell]:
        return [cell for cell in self.cells if NOTEBOOK_ONLY not in cell.tags]

    @property
    def title(self) -> str:
        prose = "\n".join(cell.source for cell in self.shown if cell.kind == "markdown")
        return found[1].strip() if (found := HEADING.search(prose)) else self.path.stem


def read_lesson(path: Path) -> Lesson:
    if not path.is_file():
        raise fault("page.no_notebook", path=path)
    try:
        saved = json.loads(path.read_bytes())["cells"]
        cells = [Cell(cell, number, path) for number, cell in enumerate(saved, 1)]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise fault("page.unreadable", path=path) from None
    cells = [cell for cell in cells if cell.kind in ("code", "markdown") and cell.source.strip()]
    while cells and NOTEBOOK_ONLY in cells[-1].tags:  # nothing on the page can depend on them
        cells.pop()
    return Lesson(path, cells)
