"""Split the body of a table into columns."""

from contextlib import suppress
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from gdlab.tables.layout import Layout, rows
from gdlab.tables.numbers import has_numbers, is_filled, shared_mark, usual_mark
from gdlab.wording.language import fault

NO_MARK = "\x01"  # as a decimal mark, this lets only whole numbers through


def split_columns(layout: Layout) -> list[pa.ChunkedArray]:
    """Columns of floats where every number is plain, which is quick; otherwise of text."""
    head = [row.cells for row in layout.first_rows if len(row.cells) == layout.width]
    samples = [pa.chunked_array([cells], pa.string()) for cells in zip(*head, strict=True)]
    numeric = [j for j, sample in enumerate(samples) if has_numbers(sample)]
    mark = shared_mark([samples[j] for j in numeric], usual_mark(layout.delimiter))
    with suppress(pa.ArrowInvalid):
        columns = _read(layout, numeric, mark or NO_MARK)
        if all(pc.all(pc.is_finite(columns[j]), skip_nulls=False).as_py() for j in numeric):
            return columns
    try:
        return _read(layout, [], NO_MARK)
    except pa.ArrowInvalid:
        raise layout.ragged(layout.width) from None


def _read(layout: Layout, numeric: list[int], mark: str) -> list[pa.ChunkedArray]:
    types = {str(j): pa.float64() if j in numeric else pa.string() for j in range(layout.width)}
    quoted = b'"' in layout.data
    table = pyarrow.csv.read_csv(
        pa.BufferReader(layout.data),
        pyarrow.csv.ReadOptions(column_names=list(types), skip_rows=layout.first_rows[0].line - 1),
        pyarrow.csv.ParseOptions(
            delimiter=layout.delimiter,
            newlines_in_values=quoted,
            invalid_row_handler=lambda row: (
                "error" if any(rows(row.text.encode(), layout.delimiter)) else "skip"
            ),
        ),
        pyarrow.csv.ConvertOptions(column_types=types, decimal_point=mark, null_values=[""]),
    )
    columns = [
        column if j in numeric else pc.utf8_trim_whitespace(column)
        for j, column in enumerate(table.columns)
    ]
    filled = reduce(pc.or_, map(is_filled, columns))
    if not pc.all(filled).as_py():
        columns = [column.filter(filled) for column in columns]
    if quoted:
        _refuse_swallowed_rows(layout, [c for j, c in enumerate(columns) if j not in numeric])
    return columns


def _refuse_swallowed_rows(layout: Layout, texts: list[pa.ChunkedArray]) -> None:
    """A stray quotation mark turns the rows below it into the text of one cell."""
    another_row = rf"[\r\n][^\r\n]*[{layout.delimiter}] *\d"
    for column in texts:
        if pc.any(pc.match_substring(column, "\n")).as_py():
            row = pc.index(pc.match_substring_regex(column, another_row), True).as_py()
            if row >= 0:
                raise fault("tables.open_quote", line=layout.line_of(row))
