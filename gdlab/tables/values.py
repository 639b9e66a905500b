"""The chosen columns as numbers, and the rows that can be used."""

import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from gdlab.inputs.arrays import Array
from gdlab.tables.cells import (
    COMMA,
    EITHER_MARK,
    POINT,
    is_gap,
    parse_answer,
    parse_number,
)
from gdlab.tables.columns import Column, Kind
from gdlab.tables.grid import JOINT, Grid
from gdlab.tables.labels import Label
from gdlab.tables.totals import Mask, find_summary_rows
from gdlab.wording.progress import progress_bar

# Written so, a sum of money has no decimal comma. That is not true of €1,459 or 1,459 $.
GROUPED_MONEY = re.compile(r"[$£¥￥][- ]*\d+,|,\d+ *[元万]")


class Reading(NamedTuple):
    columns: list[Column]  # the target, then the features
    marks: list[str]  # the decimal marks that each may have
    values: Array
    is_summary: Mask  # by row; the cells of such a row count neither as gaps nor as bad
    is_gap: Mask  # by cell
    is_bad: Mask  # by cell

    @property
    def target(self) -> Column:
        return self.columns[0]

    @property
    def features(self) -> list[Column]:
        return self.columns[1:]

    @property
    def is_kept(self) -> Mask:
        return ~self.is_summary & ~self.is_gap.any(axis=1)


def read_values(grid: Grid, labels: list[Label], target: Column, features: list[Column]) -> Reading:
    columns = [target, *features]
    marks = _possible_marks(columns, grid.delimiter)
    values = np.empty((len(grid.lines), len(columns)), order="F")
    with progress_bar(len(columns)) as report:
        for place, column in enumerate(columns):
            values[:, place] = _read_column(column, marks[place])
            report(place + 1)
    is_summary = find_summary_rows(labels, values)
    is_gap, is_bad = np.isnan(values), np.isinf(values)
    is_gap[is_summary] = is_bad[is_summary] = False
    return Reading(columns, marks, values, is_summary, is_gap, is_bad)


def _possible_marks(columns: list[Column], delimiter: str) -> list[str]:
    """A column that does not show its decimal mark takes that of the others in use."""
    own_marks = [column.mark or _mark_of_money(column) for column in columns]
    # Semicolons come with decimal commas, so dollars there say nothing about the other columns.
    evidence = [column.mark for column in columns] if delimiter == ";" else own_marks
    shown = "".join(sorted(set(evidence)))
    has_commas = any(column.cells.holds(COMMA) for column in columns)
    if delimiter in (",", " ") and (POINT in shown or not has_commas):
        return [POINT] * len(columns)  # in such a file, 1.180 is not 1180
    return [mark or shown or EITHER_MARK for mark in own_marks]


def _mark_of_money(column: Column) -> str:
    is_grouped = column.unit and any(map(GROUPED_MONEY.search, column.cells.blocks))
    return POINT if is_grouped else ""


def _read_column(column: Column, marks: str) -> Array:
    """NaN stands for a gap, and infinity for a cell that is not one number by all `marks`."""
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
            return _read_plain(block.replace(mark, POINT))
    return np.array([_read_cell(column, cell, mark) for cell in block.split(JOINT)], float)


def _read_plain(block: str) -> Array:
    cells = block.replace("NA", "nan").split(JOINT)
    if "" in cells:
        cells = [cell or "nan" for cell in cells]
    return np.array(cells, float)


def _may_be_plain(column: Column, block: str, mark: str) -> bool:
    if column.unit or column.kind == Kind.ANSWERS:
        return False
    thousands = COMMA if mark == POINT else POINT
    return thousands not in block and "_" not in block  # Python would read 5_1 as 51


def _read_cell(column: Column, cell: str, mark: str) -> float:
    number = parse_number(cell, mark, column.unit)
    if number is not None:
        return number
    if is_gap(cell):
        return np.nan
    answer = parse_answer(cell) if column.kind == Kind.ANSWERS else None
    return np.inf if answer is None else answer
