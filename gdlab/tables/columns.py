"""Step 4: what each column holds, in which unit and with which decimal mark."""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import islice

import numpy as np

from gdlab.tables.cells import (
    COMMA,
    EITHER_MARK,
    MONEY,
    POINT,
    is_answer,
    is_gap,
    parse_number,
    unit_of,
)
from gdlab.tables.grid import Cells, Grid

SAMPLE_CELLS = 200  # filled ones, which show a column's kind
TEXT_WORDS = 20  # so many words in the sample make it text; fewer are mistakes to point out
CATEGORY_REPEATS = 10  # values that repeat so often are categories, such as 1Story and 1.5Fin
MARK_CELLS = 2000  # searched for the decimal mark

LABEL_NAME = re.compile(
    r"""
    (?i: (.*[\W_])?id | no\.? | \# | index | row.?(names?)? | unnamed:\ 0 )
    | .*[a-z]I[dD]
    | .*[序编学]号
    """,
    re.VERBOSE,
)


class Kind(StrEnum):
    NUMBERS = auto()
    LABELS = auto()
    ANSWERS = auto()
    TEXT = auto()
    EMPTY = auto()


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Cells
    kind: Kind
    unit: str
    mark: str  # "" if no cell shows it

    @property
    def title(self) -> str:
        has_unit = self.kind == Kind.NUMBERS and self.unit.strip(MONEY)
        return f"{self.name} ({self.unit})" if has_unit else self.name

    def __repr__(self) -> str:
        return json.dumps(self.title, ensure_ascii=False)  # so that a list can be pasted as code


def type_columns(grid: Grid) -> list[Column]:
    names = grid.start.names
    columns = []
    for place, (name, cells) in enumerate(zip(names, grid.columns, strict=True), 1):
        column = _type_column(name or f"column {place}", cells)
        if name or column.kind != Kind.EMPTY:
            columns.append(column)
    first_is_unnamed = any(names) and columns[0].name not in names
    if first_is_unnamed:
        columns[0] = replace(columns[0], kind=Kind.LABELS)
    return columns


def _type_column(name: str, cells: Cells) -> Column:
    filled = (cell.strip() for cell in cells if not is_gap(cell))
    sample = list(islice(filled, SAMPLE_CELLS))
    units = _common_units(sample)
    kind = _kind(sample, numbers=sum(units.values()))
    # A currency sign is often written on the first row alone.
    unit = max(units, key=lambda unit: unit in set(MONEY), default="")
    if kind == Kind.NUMBERS and LABEL_NAME.fullmatch(name) and _are_distinct_and_whole(cells, unit):
        kind = Kind.LABELS
    return Column(name, cells, kind, unit, _shown_mark(cells))


def _common_units(sample: list[str]) -> dict[str, int]:
    """How many numbers have the commonest unit, and a second one that may be a mistake."""
    counts = Counter(unit for unit in map(unit_of, sample) if unit is not None)
    are_categories = len(sample) > CATEGORY_REPEATS * len(set(sample))
    return dict(counts.most_common(1 if are_categories else 2))


def _kind(sample: list[str], numbers: int) -> Kind:
    if not sample:
        return Kind.EMPTY
    if sum(map(is_answer, sample)) > len(sample) / 2:
        return Kind.ANSWERS
    words = len(sample) - numbers
    return Kind.NUMBERS if words < min(numbers, TEXT_WORDS) else Kind.TEXT


def _are_distinct_and_whole(cells: Cells, unit: str) -> bool:
    numbers = filter(None, (parse_number(cell, POINT) for cell in cells))
    values = np.array([n.value for n in numbers if n.unit in (unit, unit.strip(MONEY))])
    return len(np.unique(values[values % 1 == 0])) == len(values)


def _shown_mark(cells: Cells) -> str:
    """The decimal mark of the first cell that can be read in only one way."""
    marked = Cells([block for block in cells.blocks if POINT in block or COMMA in block])
    for cell in islice(marked, MARK_CELLS):
        marks = [mark for mark in EITHER_MARK if parse_number(cell, mark)]
        if len(marks) == 1:
            return marks[0]
    return ""
