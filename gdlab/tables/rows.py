"""Step 1: the bytes of a text file or a workbook, as rows of cells."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple

from gdlab.tables.cells import count_numbers, one_line
from gdlab.wording.language import InputError, fault

MAX_COLUMNS = 50_000
MAX_UNPACKED_MB = 250
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]

HEAD_ROWS = 100  # a table starts within these
HEAD_BYTES = 10**6
TELLING_LETTERS = 10_000  # of a line, to show its delimiter
TELLING_LINES = 9  # of a quoted cell, to show whether it holds rows

DELIMITERS = "\t;,，| "  # the first wins a tie
MIXED_WITH = {" ": "\t", "，": ","}
ROW_WEIGHTS = (1, 100, 10_000)  # of a row with no number, with one, and with more
SPACE_WEIGHT = 0.6  # prose has spaces too

Row = tuple[int, list[str]]  # its line in the file, and its cells


class Source(NamedTuple):
    rows: Iterator[Row]  # without the blank ones
    delimiter: str = ""
    sheet: str = ""


@contextmanager
def long_cells_allowed(letters: int) -> Iterator[None]:
    """The csv module has one limit for the whole process, so it is put back afterwards."""
    usual_limit = csv.field_size_limit(letters)
    try:
        yield
    finally:
        csv.field_size_limit(usual_limit)


def read_text(file: BinaryIO) -> Source:
    data = file.read()
    encoding = _encoding(data)
    head = data[:HEAD_BYTES].decode(encoding, "replace").splitlines()[:HEAD_ROWS]
    delimiter = max(DELIMITERS, key=lambda delimiter: _fit(head, delimiter))
    if any(line.count(delimiter) >= MAX_COLUMNS for line in head):
        raise fault("tables.too_wide", limit=MAX_COLUMNS)
    file.seek(0)
    lines = io.TextIOWrapper(file, encoding, "replace")
    return Source(_split(lines, delimiter), delimiter)


def _encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    if not found["encoding"]:
        raise fault("tables.unreadable")
    return found["encoding"]


def _fit(head: list[str], delimiter: str) -> float:
    """The weight of the rows that a delimiter cuts to one width."""
    weight_by_width: Counter[int] = Counter()
    for line in head:
        for _, cells in _split([line[:TELLING_LETTERS]], delimiter):
            weight_by_width[len(cells)] += _row_weight(cells)
    weight = max(weight_by_width.values(), default=0)
    return weight * SPACE_WEIGHT if delimiter == " " else weight


def _row_weight(cells: list[str]) -> int:
    if len(cells) == 1:
        return 0
    numbers = count_numbers(cells)
    return ROW_WEIGHTS[numbers] if numbers < len(ROW_WEIGHTS) else ROW_WEIGHTS[-1]


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    if twin := MIXED_WITH.get(delimiter):
        lines = (line.replace(twin, delimiter).strip() + "\n" for line in lines)
    escape = "\\" if delimiter == " " else None  # R's write.table puts it before a quotation mark
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, escapechar=escape)
    line = 1
    for cells in reader:
        last_line = reader.line_num
        if last_line > line and _swallows_rows(cells, delimiter):
            raise fault("tables.open_quote", line=line)
        if "".join(cells).strip():
            yield line, cells
        line = last_line + 1


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """A stray quotation mark makes one cell of the rows below it."""
    lines = delimiter.join(cells).split("\n")[:TELLING_LINES]
    top, *below = (line.split(delimiter) for line in lines)
    full_rows = (row for row in below if len(row) == len(cells) <= len(top))
    return any(count_numbers(row) > count_numbers(top) / 2 for row in full_rows)


def read_workbook(file: BinaryIO, tick: Callable[[], object]) -> Source:
    """The first sheet with two numbers in a row."""
    import openpyxl

    try:
        _check_unpacked_size(file)
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            filled = _filled_cells(sheet, tick)
            if any(count_numbers(list(row.values())) > 1 for row in filled):
                break
        return Source(_side_by_side(filled), sheet=sheet.title)
    except InputError:
        raise
    except Exception:  # a damaged workbook can fail in any way
        raise fault("tables.unreadable") from None


def _check_unpacked_size(file: BinaryIO) -> None:
    size = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
    if size > MAX_UNPACKED_MB * 10**6:
        raise fault("tables.unpacks_too_big", limit=MAX_UNPACKED_MB)


def _filled_cells(sheet: Any, tick: Callable[[], object]) -> list[dict[int, str]]:
    """Each row's cells by their place, so that a stray one far away costs nothing."""
    sheet.reset_dimensions()  # the stored size is often wrong, and would cut rows off
    rows = []
    for values in sheet.values:
        rows.append({j: _as_text(value) for j, value in enumerate(values) if value is not None})
        tick()
    return rows


def _as_text(value: object) -> str:
    """With an exponent, the number 1.234 is never mistaken for thousands."""
    return f"{value:.16e}" if isinstance(value, float) else one_line(str(value))


def _side_by_side(filled: list[dict[int, str]]) -> Iterator[Row]:
    places = sorted(set().union(*filled))
    for line, row in enumerate(filled, 1):
        if any(row.values()):
            yield line, [row.get(place, "") for place in places]
