"""Everything that was handed in to a folder, each with its marks or the reason for none."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from gdlab.command.saved_work import EDITED, UNCHECKED, read_marks
from gdlab.command.terminal import reason
from gdlab.wording.language import say

ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
# Jupyter's checkpoints, what systems leave behind, and earlier sheets.
NOBODYS_WORK = re.compile(r"\..*|__MACOSX|__pycache__|marks(-\d+)?\.csv")
MOST_MEGABYTES = 200


@dataclass
class HandIn:
    path: Path
    marks: dict[str, str] = field(default_factory=dict)
    note: str = ""


def hand_ins(folder: Path, exercises: Container[str]) -> Iterator[HandIn]:
    waiting = _contents(folder)
    while waiting:
        path = waiting.pop()
        try:
            if not path.is_dir():
                yield _from_file(path, exercises)
            # Deeper links are the students' own, and may lead in a circle or to the whole disk.
            elif path.is_symlink() and path.parent != folder:
                yield HandIn(path, note=say("marks.link"))
            elif inside := _contents(path):
                waiting += inside
            else:
                yield HandIn(path, note=say("marks.empty_folder"))
        except OSError as error:
            yield HandIn(path, note=say("marks.cannot_open", reason=reason(error)))


def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if not NOBODYS_WORK.fullmatch(path.name)]


def _from_file(path: Path, exercises: Container[str]) -> HandIn:
    """Any file may be a notebook: students and browsers change the ends of names."""
    if path.stat().st_size > MOST_MEGABYTES * 1e6:
        return HandIn(path, note=say("marks.too_large", megabytes=MOST_MEGABYTES))
    if not path.is_file():  # to read a pipe would be to wait for ever
        return HandIn(path, note=say("marks.unreadable"))
    try:
        marks = read_marks(path, exercises)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        is_archive = path.suffix.lower() in ARCHIVES
        return HandIn(path, note=say("marks.archive" if is_archive else "marks.unreadable"))
    notes = [
        say(f"marks.{doubt}", names=", ".join(names))
        for doubt in (EDITED, UNCHECKED)
        if (names := [name for name, status in marks.items() if status == doubt])
    ]
    return HandIn(path, marks, " ".join(notes) if marks else say("marks.no_exercises"))
