"""Step 6: the chosen columns as numbers."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from gdlab.inputs.arrays import Array
from gdlab.tables.cells import (
    COMMA,
    EITHER_MARK,
    MONEY,
    POINT,
    is_gap,
    parse_answer,
    parse_number,
)
from gdlab.tables.columns import Column, Kind
from gdlab.tables.grid import JOINT, Grid
from gdlab.wording.progress import progress_bar


class Reading(NamedTuple):
    columns: list[Column]  # the target, then the features
    marks: list[str]  # the decimal marks that each may have
    values: Array  # NaN for a gap, and infinity for a cell that is not one number


def read_values(grid: Grid, columns: list[Column]) -> Reading:
    marks = _possible_marks(columns, grid.delimiter)
    values = np.empty((len(grid.lines), len(columns)), order="F")
    with progress_bar(len(columns)) as report:
        for j, column in enumerate(columns):
            values[:, j] = _read_column(column, marks[j])
            report(j + 1)
    return Reading(columns, marks, values)


def _possible_marks(columns: list[Column], delimiter: str) -> list[str]:
    """A column that does not show its decimal mark takes that of the others in use."""
    shown = "".join(sorted({column.mark for column in columns}))
    has_commas = any(column.cells.holds(COMMA) for column in columns)
    if delimiter in (",", " ") and (POINT in shown or not has_commas):
        return [POINT] * len(columns)  # in such a file, 1.180 is not 1180
    return [column.mark or shown or EITHER_MARK for column in columns]


def _read_column(column: Column, marks: str) -> Array:
    values = _read_with_mark(column, marks[0])
    for other_mark in marks[1:]:
        is_ambiguous = np.isfinite(values) & (values != _read_with_mark(column, other_mark))
        values[is_ambiguous] = np.inf
    return values


def _read_with_mark(column: Column, mark: str) -> Array:
    return np.concatenate([_read_block(column, block, mark) for block in column.cells.blocks])


def _read_block(column: Column, block: str, mark: str) -> Array:
    if _may_be_plain(column, block, mark):
        with suppress(ValueError):  # plain numbers are many times quicker to read
            cells = block.replace(mark, POINT).split(JOINT)
            return np.array([cell or "nan" for cell in cells], float)
    return np.array([_read_cell(column, cell, mark) for cell in block.split(JOINT)], float)


def _may_be_plain(column: Column, block: str, mark: str) -> bool:
    if column.unit or column.kind == Kind.ANSWERS:
        return False
    thousands = COMMA if mark == POINT else POINT
    return thousands not in block and "_" not in block  # Python would read 5_1 as 51


def _read_cell(column: Column, cell: str, mark: str) -> float:
    number = parse_number(cell, mark)
    if number and number.unit in (column.unit, column.unit.strip(MONEY)):
        return number.value
    if is_gap(cell):
        return np.nan
    answer = parse_answer(cell) if column.kind == Kind.ANSWERS else None
    return np.inf if answer is None else answer
