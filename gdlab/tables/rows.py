"""The bytes of a text file, as rows of cells."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

from gdlab.tables.cells import count_numbers
from gdlab.wording.language import current_language, fault

MAX_COLUMNS = 50_000
# A few letters of GBK can pass for Windows-1252, so the Chinese edition does without that.
UNICODE = ["utf-8", "utf-8-sig", "utf-16"]
ENCODINGS = {"en": [*UNICODE, "gb18030", "cp1252"], "zh": [*UNICODE, "gb18030"]}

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
    other_sheets: tuple[str, ...] = ()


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

    encodings = ENCODINGS[current_language()]
    found = chardet.detect(
        data, include_encodings=encodings, no_match_encoding=encodings[-1], max_bytes=len(data) + 1
    )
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
        # Not blank. The first cell nearly always shows it, which saves a tenth of the time.
        if cells and (cells[0].strip() or "".join(cells).strip()):
            yield line, cells
        line = last_line + 1


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """A stray quotation mark makes one cell of the rows below it."""
    lines = delimiter.join(cells).split("\n")[:TELLING_LINES]
    top, *below = (line.split(delimiter) for line in lines)
    full_rows = (row for row in below if len(row) == len(cells) <= len(top))
    return any(count_numbers(row) > count_numbers(top) / 2 for row in full_rows)
