"""`gdlab --marks`: a sheet of which exercises each notebook in a folder has right."""

import csv
import itertools
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from gdlab.command.saved_work import UNCHECKED, read_marks
from gdlab.command.terminal import reason
from gdlab.inputs.resources import lessons
from gdlab.wording.language import fault, say

ARCHIVES = (".zip", ".rar", ".7z")


@dataclass
class Row:
    path: Path
    marks: dict[str, str] = field(default_factory=dict)
    note: str = ""


def write_marks(folder: Path) -> None:
    """Write marks.csv in the folder, beside any earlier sheet, and print the totals."""
    if not folder.is_dir():
        raise fault("marks.no_folder", folder=folder)
    exercises = [name for lesson in lessons("en") for name in read_marks(lesson)]
    rows = sorted(_rows(folder, exercises), key=lambda row: str(row.path).casefold())
    if not rows:
        raise fault("marks.no_notebooks", folder=folder)
    table = [[say("marks.notebook"), *exercises, say("marks.note")]]
    for row in rows:
        marks = [_wording(row.marks.get(name, UNCHECKED)) for name in exercises]
        table.append([_as_text(row.path.relative_to(folder)), *marks, row.note])
    print(say("marks.wrote", path=_save(table, folder), count=len(rows)))
    _print_totals(rows, exercises)


def _rows(folder: Path, exercises: list[str]) -> Iterator[Row]:
    closed: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=closed.append):
        # Hidden ones are not a student's work: Jupyter's checkpoints, a Mac's ._ files, .venv.
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(parent, name) for name in files if not name.startswith(".")):
            if path.suffix.lower() in ARCHIVES:
                yield Row(path, note=say("marks.archive"))
            elif ".ipynb" in path.name.lower():  # a browser may have added .txt or .json
                yield _row(path, exercises)
    for error in closed:
        yield Row(Path(error.filename), note=say("marks.cannot_open", reason=reason(error)))


def _row(path: Path, exercises: list[str]) -> Row:
    try:
        found = read_marks(path)
    except OSError as error:
        return Row(path, note=say("marks.cannot_open", reason=reason(error)))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Row(path, note=say("marks.unreadable"))
    marks = {name: found[name] for name in exercises if name in found}
    if unchecked := [name for name, status in marks.items() if status == UNCHECKED]:
        return Row(path, marks, say("marks.unchecked", names=", ".join(unchecked)))
    return Row(path, marks, "" if marks else say("marks.no_exercises"))


def _wording(status: str) -> str:
    return "" if status == UNCHECKED else say(f"marks.{status.replace(' ', '_')}")


def _as_text(path: Path) -> str:
    """A spreadsheet would take =1+1 for a formula; ./=1+1 is the same file, and is text."""
    name = path.as_posix()
    return name if name[0].isalnum() else f"./{name}"


def _save(table: list[list[str]], folder: Path) -> Path:
    for count in itertools.count(1):
        path = folder / ("marks.csv" if count == 1 else f"marks-{count}.csv")
        # Excel needs the byte-order mark to read Chinese.
        with (
            suppress(FileExistsError),
            path.open("x", encoding="utf-8-sig", errors="backslashreplace", newline="") as sheet,
        ):
            csv.writer(sheet, quoting=csv.QUOTE_ALL).writerows(table)
            break
    return path


def _print_totals(rows: list[Row], exercises: list[str]) -> None:
    for name in exercises:
        if counts := Counter(row.marks[name] for row in rows if name in row.marks):
            right, wrong = counts["correct"], counts["incorrect"]
            print(say("marks.total", name=name, right=right, count=counts.total(), wrong=wrong))
    if noted := sum(bool(row.note) for row in rows):
        print(say("marks.noted", count=noted))
    print(say("marks.no_proof"))
