"""Find the table in the first rows of a text: its delimiter, its header and its start."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gdlab.tables.numbers import is_number
from gdlab.wording.language import fault

DELIMITERS = ("\t", ";", ",", "，", "|", " ")  # the first wins a tie
HEAD_ROWS = 60
HEAD_BYTES = 100_000
FULL_WIDTH = str.maketrans(
    "０１２３４５６７８９．－", "0123456789.-"
)  # as a Chinese keyboard types


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def numbers(self) -> int:
        return sum(map(is_number, self.cells))

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class Layout:
    def __init__(self, data: bytes, file_name: str, target: str | None) -> None:
        data = data.removeprefix(codecs.BOM_UTF8)
        if re.search("[０-９]", data[:HEAD_BYTES].decode(errors="ignore")):
            data = data.decode().translate(FULL_WIDTH).encode()
        start = data[: data.find(b"\n", HEAD_BYTES) + 1 or None]
        heads = {d: list(islice(rows(*_regular(start, d)), HEAD_ROWS)) for d in DELIMITERS}
        chosen = max(heads, key=lambda d: _fit(heads[d], d))
        head = heads[chosen]
        if not any(row.numbers and row.filled > 1 for row in head):
            raise fault("tables.no_numbers", name=file_name)
        self.data, self.delimiter = _regular(data, chosen)

        first, self.has_header = _first_row(head, target)
        self.top, self.has_title = head[first], first > 0
        self._skipped = first + self.has_header
        self.first_rows = head[self._skipped :]
        if not self.first_rows:
            raise fault("tables.no_rows")
        # The header, or the rows, may end in spare delimiters that the other lacks.
        named, cells = self.top.cells, self.first_rows[0].cells
        if any(named[len(cells) :]) or any(cells[len(named) :]):
            raise self.ragged(len(named))
        self.width = len(cells)

    @property
    def header(self) -> list[str]:
        """A name for each column; "" where there is none."""
        names = [self.top.cells[0].removeprefix("#").strip(), *self.top.cells[1:]]
        return (names * self.has_header + [""] * self.width)[: self.width]

    def line_of(self, row: int) -> int:
        return next(islice(self._body(), row, None)).line

    def ragged(self, width: int) -> Exception:
        for row in self._body():
            if len(row.cells) != width:
                return fault("tables.ragged", line=row.line, count=len(row.cells), width=width)
        return fault("tables.open_quote", line=row.line)

    def _body(self) -> Iterator[Row]:
        return islice(rows(self.data, self.delimiter), self._skipped, None)


def rows(data: bytes, delimiter: str) -> Iterator[Row]:
    """The rows that are not blank, each with the line on which it starts."""
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8")
    reader, line = csv.reader(lines, delimiter=delimiter), 1
    try:
        for cells in reader:
            row = Row(line, [cell.strip() for cell in cells])
            line = reader.line_num + 1
            if any(row.cells):
                yield row
    except csv.Error:
        raise fault("tables.open_quote", line=line) from None


def name_key(name: object) -> str:
    """The form in which names are compared."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().split())


def _regular(data: bytes, delimiter: str) -> tuple[bytes, str]:
    """The text with a single one-byte delimiter between cells, and that delimiter."""
    if delimiter == "，":
        return data.replace(delimiter.encode(), b","), ","
    # Each replacement copies the text, so it is made only if the first rows call for it.
    start = data[:HEAD_BYTES]
    if delimiter == " " and re.search(rb"[\t#]|\s | \s|^ ", start):
        data = data.replace(b"\t", b" ").replace(b"\r\n", b"\n")
        while b"  " in data:
            data = data.replace(b"  ", b" ")
        data = data.replace(b"\n ", b"\n").replace(b" \n", b"\n").replace(b"# ", b"#").strip(b" ")
    if (spaced_quote := f'{delimiter} "'.encode()) in start:
        data = data.replace(spaced_quote, f'{delimiter}"'.encode())
    return data, delimiter


def _fit(head: list[Row], delimiter: str) -> float:
    """How many numeric rows of one width a delimiter gives; failing that, how many splits."""
    widths = Counter(len(row.cells) for row in head if row.numbers > 1)
    fit = max(widths.values()) if widths else sum(row.filled > 1 for row in head) / HEAD_ROWS / 2
    return 0.6 * fit if delimiter == " " else fit  # spaces split titles and text too


def _first_row(head: list[Row], target: str | None) -> tuple[int, bool]:
    """Where the table starts, below any title, and whether that row is a header."""
    usual = Counter(row.numbers for row in head if row.numbers).most_common(1)[0][0]
    data = next(i for i, row in enumerate(head) if 2 * row.numbers > usual)
    wide = [i for i in range(data + 1) if 2 * head[i].filled > head[data].filled]
    named = [i for i in wide if target and name_key(target) in map(name_key, head[i].cells)]
    if headers := named or wide[:-1]:
        return max(headers, key=lambda i: (head[i].filled, -head[i].numbers)), True
    return next(i for i, row in enumerate(head) if row.numbers), False
