"""`gdlab --marks`: a sheet of which exercises each notebook in a folder has right."""

import csv
import itertools
from collections import Counter
from contextlib import suppress
from pathlib import Path

from gdlab.command.hand_ins import HandIn, hand_ins
from gdlab.command.saved_work import EDITED, UNCHECKED, read_marks
from gdlab.inputs.resources import lessons
from gdlab.wording.language import fault, say


def write_marks(folder: Path) -> None:
    """Write marks.csv in the folder, beside any earlier sheet, and print the totals."""
    if not folder.is_dir():
        raise fault("marks.no_folder", folder=folder)
    stock = [name for lesson in lessons("en") for name in read_marks(lesson)]
    rows = sorted(hand_ins(folder, stock), key=lambda row: str(row.path).casefold())
    if not rows:
        raise fault("marks.no_notebooks", folder=folder)
    exercises = [*dict.fromkeys(stock + [name for row in rows for name in row.marks])]
    table = [[say("marks.notebook"), *map(_as_text, exercises), say("marks.note")]]
    for row in rows:
        marks = [_wording(row.marks.get(name, UNCHECKED)) for name in exercises]
        table.append([_as_text(row.path.relative_to(folder).as_posix()), *marks, row.note])
    print(say("marks.wrote", path=_save(table, folder), count=len(rows)))
    _print_totals(rows, exercises)


def _wording(status: str) -> str:
    return "" if status in (UNCHECKED, EDITED) else say(f"marks.{status.replace(' ', '_')}")


def _as_text(name: str) -> str:
    """A spreadsheet would take =1+1 for a formula; ./=1+1 is the same file, and is text."""
    return name if name[:1].isalnum() else f"./{name}"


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


def _print_totals(rows: list[HandIn], exercises: list[str]) -> None:
    for name in exercises:
        if counts := Counter(row.marks[name] for row in rows if name in row.marks):
            right, wrong = counts["correct"], counts["incorrect"]
            print(say("marks.total", name=name, right=right, count=counts.total(), wrong=wrong))
    if noted := sum(bool(row.note) for row in rows):
        print(say("marks.noted", count=noted))
    print(say("marks.no_proof"))
