"""Regenerate the notebooks' outputs, and copy the English code into the Chinese edition.

    python -m scripts.refresh [--still-true CELL_ID ...]

The English notebooks own the code cells and the order of all cells. A Chinese cell
is paired with the English one that has its id, and code.zh.toml translates the code's strings.
"""

import argparse
import copy
import os
import sys
import tomllib
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from gdlab.exercises.cell_text import fingerprint
from gdlab.inputs.resources import edition, lessons
from gdlab.widgets.explorer import WIDGET_VIEW

PHRASES = tomllib.loads(Path(__file__).with_name("code.zh.toml").read_text(encoding="utf-8"))
KEPT_METADATA = ("jupyter", "tags", "translation")  # of a cell
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def in_chinese(code: str) -> str:
    for english, chinese in PHRASES.items():
        code = code.replace(english, chinese)
    return code


def synchronise(english: NotebookNode, chinese: NotebookNode, still_true: list[str]) -> None:
    """Give `chinese` the English code and order. No translation is ever discarded."""
    own = {cell.id: cell for cell in chinese.cells if cell.cell_type != "code"}
    if orphans := own.keys() - {cell.id for cell in english.cells}:
        sys.exit(f"No English cell has the id {sorted(orphans)}. Delete the Chinese one first.")
    chinese.cells = []
    for original in english.cells:
        cell = own.get(original.id) or copy.deepcopy(original)
        chinese.cells.append(cell)
        if cell.cell_type == "code":
            cell.source = in_chinese(cell.source)
        if cell.cell_type == "markdown" and cell.source != original.source:
            prints = {"en": fingerprint(original.source), "zh": fingerprint(cell.source)}
            retranslated = cell.metadata.get("translation", {}).get("zh") != prints["zh"]
            if retranslated or cell.id in still_true:
                cell.metadata.translation = prints


def stale_translations(english: NotebookNode, chinese: NotebookNode) -> list[str]:
    translated_from = {c.id: c.metadata.get("translation", {}).get("en") for c in chinese.cells}
    return [
        cell.id
        for cell in english.cells
        if cell.cell_type == "markdown" and translated_from.get(cell.id) != fingerprint(cell.source)
    ]


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run every cell, and keep nothing that would differ in the next run."""
    NotebookClient(
        notebook,
        timeout=120,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
    ).execute()
    notebook.metadata = METADATA
    for cell in notebook.cells:
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in KEPT_METADATA}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--still-true",
        nargs="+",
        default=[],
        metavar="CELL_ID",
        help="cells whose English changed in a way that leaves the Chinese right",
    )
    still_true = parser.parse_args().still_true
    os.environ.pop("MPLBACKEND", None)  # it would keep the figures out of the outputs
    for path in lessons("en"):
        twin = edition(path.parent, "zh") / path.name
        english, chinese = nbformat.read(path, 4), nbformat.read(twin, 4)
        synchronise(english, chinese, still_true)
        for notebook, target in ((english, path), (chinese, twin)):
            execute(notebook, target.parent)
            target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
        if stale := stale_translations(english, chinese):
            print(f"{twin}: translate the cells {', '.join(stale)}")


if __name__ == "__main__":
    main()
