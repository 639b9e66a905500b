"""Columns of text as numbers, however the file writes decimals and thousands."""

import re
from collections.abc import Callable
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gdlab.inputs.arrays import Array

CURRENCIES = "$€£¥￥"
SPACERS = " \u00a0\u202f'’"  # these group thousands and can mean nothing else
OTHER_MARK = {".": ",", ",": "."}
EITHER_WAY = r"^[^\d.,]*[1-9]\d{0,2}[.,]\d{3}\D*$"

# Loose on purpose: a column with any such cell is a numeric column, to be read or refused.
_TRIM = f"[-+−(){CURRENCIES}{SPACERS}]*"
NUMBER_LIKE = rf"^{_TRIM}[.,]?\d[\d.,{SPACERS}]*([eE][-+−]?\d+)?{_TRIM}%?$"
DATE = r"^\d{1,4}\.\d\d?\.\d{1,4}$"

Refuse = Callable[[str, int], Exception]


def is_number(cell: str) -> bool:
    return bool(re.match(NUMBER_LIKE, cell)) and not re.match(DATE, cell)


def is_filled(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.not_equal(column, "") if _is_text(column) else column.is_valid()


def has_numbers(column: pa.ChunkedArray) -> bool:
    if not _is_text(column) or is_number(column[0].as_py()):
        return True
    likely = column.filter(_matches(column, NUMBER_LIKE))
    return not pc.all(_matches(likely, DATE), min_count=0).as_py()


def usual_mark(delimiter: str) -> str | None:
    """Spreadsheets that write 1.180 for 1180 separate cells by semicolons or tabs."""
    return "." if delimiter in ", " else None


def shared_mark(columns: list[pa.ChunkedArray], usual: str | None) -> str | None:
    """The decimal mark on which the columns agree; `usual` if none of them shows one."""
    marks = {_decimal_mark(column) for column in columns if _is_text(column)} - {None}
    if marks:
        return marks.pop() if len(marks) == 1 else None
    has_comma = (pc.any(_has_mark(c, ",")).as_py() for c in columns if _is_text(c))
    return None if any(has_comma) else usual


def to_floats(column: pa.ChunkedArray, file_mark: str | None, refuse: Refuse) -> Array:
    if _is_text(column):
        mark = _decimal_mark(column) or file_mark
        if not mark and (row := pc.index(_matches(column, EITHER_WAY), True).as_py()) >= 0:
            raise refuse("ambiguous", row)
        column = pc.cast(_undecorated(column, mark or ".", refuse), pa.float64())
    values: Array = column.to_numpy()
    if not np.isfinite(values).all():
        raise refuse("not_a_number", int(np.isfinite(values).argmin()))
    return values


def _decimal_mark(column: pa.ChunkedArray) -> str | None:
    """The decimal mark, from the first cell that can be read only one way."""
    for cells in (column[:100], column):
        marked = cells.filter(_has_mark(cells))
        for cell in marked.filter(pc.invert(_matches(marked, EITHER_WAY)))[:100].to_pylist():
            if is_number(cell):
                last = re.findall("[.,]", cell)[-1]
                return OTHER_MARK[last] if cell.count(last) > 1 else last
    return None


def _is_text(column: pa.ChunkedArray) -> bool:
    return bool(column.type == pa.string())


def _undecorated(column: pa.ChunkedArray, mark: str, refuse: Refuse) -> pa.ChunkedArray:
    """Without thousands separators, and without the currency sign of the first cell."""
    for sign in set(column[0].as_py()) & set(CURRENCIES):
        column = pc.utf8_trim_whitespace(pc.replace_substring(column, sign, ""))
    column = pc.replace_substring(column, "−", "-")
    groups = OTHER_MARK[mark] + SPACERS
    whole = rf"(\d+|[1-9]\d{{0,2}}([{groups}]\d{{3}})+)"
    valid = _matches(column, rf"^[-+]?({whole}([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?$")
    if (row := pc.index(valid, False).as_py()) >= 0:
        raise refuse("not_a_number" if column[row].as_py() else "empty_cell", row)
    for separator in groups:
        column = pc.replace_substring(column, separator, "")
    return pc.replace_substring(column, mark, ".")


def _has_mark(cells: pa.ChunkedArray, marks: str = ".,") -> pa.ChunkedArray:
    return reduce(pc.or_, (pc.match_substring(cells, mark) for mark in marks))


def _matches(cells: pa.ChunkedArray, pattern: str) -> pa.ChunkedArray:
    return pc.match_substring_regex(cells, pattern)
