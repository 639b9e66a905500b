"""The sheet of a workbook that holds the table, as rows of cells."""

import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO

from gdlab.tables.cells import count_numbers, name_key, one_line, quoted
from gdlab.tables.header import has_column
from gdlab.tables.rows import HEAD_ROWS, Row, Source
from gdlab.wording.language import InputError, fault, say

MAX_UNPACKED_MB = 250

Sheet = Any  # openpyxl's
SparseRow = tuple[int, dict[int, str]]  # by place, so that a stray cell far away costs nothing


def read_workbook(
    file: BinaryIO, target: object, sheet_name: object, tick: Callable[[], object]
) -> Source:
    import openpyxl

    try:
        _check_unpacked_size(file)
        sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
        sheet = _likeliest(sheets, target) if sheet_name is None else _named(sheets, sheet_name)
        rows = _side_by_side(_sparse_rows(sheet, tick))
    except InputError:
        raise
    except Exception:  # a damaged workbook can fail in any way
        raise fault("tables.unreadable") from None
    others = tuple(other.title for other in sheets if other is not sheet)
    return Source(rows, sheet=sheet.title, other_sheets=others)


@contextmanager
def errors_name_the_sheet(source: Source) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if source.sheet:
            key = "tables.in_one_of_sheets" if source.other_sheets else "tables.in_sheet"
            place = say(key, name=quoted(source.sheet), others=quoted(source.other_sheets))
            error.args = (f"{place}\n{error}",)  # a new error would show a line of contextlib
        raise


def _check_unpacked_size(file: BinaryIO) -> None:
    size = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
    if size > MAX_UNPACKED_MB * 10**6:
        raise fault("tables.unpacks_too_big", limit=MAX_UNPACKED_MB)


def _named(sheets: list[Sheet], name: object) -> Sheet:
    for sheet in sheets:
        if name_key(sheet.title) == name_key(name):
            return sheet
    names = [sheet.title for sheet in sheets]
    raise fault("tables.unknown_sheet", name=name, names=quoted(names))


def _likeliest(sheets: list[Sheet], target: object) -> Sheet:
    """The first sheet that has the target, or else the first with two numbers in a row."""
    if len(sheets) == 1:
        return sheets[0]
    with_numbers = []
    for sheet in sheets:
        head = list(_side_by_side(islice(_sparse_rows(sheet), HEAD_ROWS)))
        if has_column(head, target):
            return sheet
        if any(count_numbers(cells) > 1 for _, cells in head):
            with_numbers.append(sheet)
    return (with_numbers or sheets)[0]


def _sparse_rows(sheet: Sheet, tick: Callable[[], object] = lambda: None) -> Iterator[SparseRow]:
    sheet.reset_dimensions()  # the stored size is often wrong, and would cut rows off
    for line, values in enumerate(sheet.values, 1):
        cells = {place: _as_text(value) for place, value in enumerate(values) if value is not None}
        if any(cells.values()):
            yield line, cells
        tick()


def _as_text(value: object) -> str:
    """With an exponent, the number 1.234 is never mistaken for thousands."""
    return f"{value:.16e}" if isinstance(value, float) else one_line(str(value))


def _side_by_side(sparse_rows: Iterable[SparseRow]) -> Iterator[Row]:
    rows = list(sparse_rows)
    places = sorted({place for _, cells in rows for place in cells})
    return ((line, [cells.get(place, "") for place in places]) for line, cells in rows)
