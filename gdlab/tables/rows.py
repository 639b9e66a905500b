"""A text file or a workbook as rows of cells, with their delimiter and their sheet's name."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from gdlab.tables.numbers import count_numbers
from gdlab.wording.language import InputError, fault, say

MAX_COLUMNS, MAX_UNPACKED_MB = 50_000, 250
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]
Rows = Iterator[tuple[int, list[str]]]  # those that are not blank, each with its line


def text_rows(file: io.BufferedReader) -> tuple[Rows, str, str]:
    import chardet

    found = chardet.detect(data := file.read(), include_encodings=ENCODINGS, max_bytes=10**9)
    if not (encoding := found["encoding"]):
        raise fault("tables.unreadable")
    head = data[: 10**6].decode(encoding, "replace").splitlines()[:100]
    file.seek(0)
    csv.field_size_limit(10**9)  # a long text in a cell is no fault
    delimiter = max("\t;,，| ", key=lambda delimiter: _fit(head, delimiter))
    if any(line.count(delimiter) >= MAX_COLUMNS for line in head):
        raise fault("tables.too_wide", limit=MAX_COLUMNS)
    return _split(io.TextIOWrapper(file, encoding, "replace"), delimiter), delimiter, ""


def _fit(head: list[str], delimiter: str) -> float:
    """How many rows of one width a delimiter gives. Rows with numbers count for far more."""
    fits: Counter[int] = Counter()
    for cells in (cells for line in head for _, cells in _split([line[:10_000]], delimiter)):
        fits[len(cells)] += 100 ** min(count_numbers(cells), 2) if len(cells) > 1 else 0
    return max(fits.values(), default=0) * (0.6 if delimiter == " " else 1)  # prose has spaces too


def _split(lines: Iterable[str], delimiter: str) -> Rows:
    if twin := {" ": "\t", "，": ","}.get(delimiter):  # people mix these
        lines = (line.replace(twin, delimiter).strip() + "\n" for line in lines)
    escape = "\\" if delimiter == " " else None  # R's write.table puts it before a quotation mark
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, escapechar=escape)
    line = 1
    for cells in reader:
        if reader.line_num > line:  # a stray quotation mark makes one cell of the rows below it
            top, *below = (text.split(delimiter) for text in delimiter.join(cells).split("\n")[:9])
            full_rows = (row for row in below if len(top) >= len(row) == len(cells))
            if any(2 * count_numbers(row) > count_numbers(top) for row in full_rows):
                raise fault("tables.open_quote", line=line)
        if "".join(cells).strip():
            yield line, cells
        line = reader.line_num + 1


def sheet_rows(file: io.BufferedReader, tick: Callable[[], object]) -> tuple[Rows, str, str]:
    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(file).filelist) > MAX_UNPACKED_MB * 1e6:
            raise fault("tables.unpacks_too_big", limit=MAX_UNPACKED_MB)
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # the stored size is often wrong, and would cut rows off
            rows = []  # of filled cells only, so that a stray one far away costs nothing
            for values in sheet.values:
                # With an exponent, the number 1.234 is never mistaken for thousands.
                cells = (f"{value:.16e}" if type(value) is float else value for value in values)
                rows.append({j: str(cell) for j, cell in enumerate(cells) if cell is not None})
                tick()
            if any(count_numbers(list(row.values())) > 1 for row in rows):
                break
        places = sorted(set().union(*rows))
    except Exception as error:  # a damaged workbook can fail in any way
        raise error if isinstance(error, InputError) else fault("tables.unreadable") from None
    table = enumerate(([" ".join(row.get(j, "").split()) for j in places] for row in rows), 1)
    return (row for row in table if any(row[1])), "", say("tables.sheet", name=sheet.title)
