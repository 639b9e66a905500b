"""What each column holds, in which unit and with which decimal mark."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import filterfalse, islice

from gdlab.tables.cells import (
    COMMA,
    MONEY,
    POINT,
    is_answer,
    is_gap,
    is_number,
    name_key,
    parse_number,
    quoted,
    shown_mark,
    unit_of,
)
from gdlab.tables.grid import Cells, Grid
from gdlab.tables.labels import STATISTICS, summary_word
from gdlab.wording.language import fault

SAMPLE_CELLS = 200  # filled ones, which show a column's kind
TEXT_WORDS = 20  # so many words in the sample make it text; fewer are mistakes to point out
CATEGORY_REPEATS = 10  # values that repeat so often are categories, such as 1Story and 1.5Fin
COUNTER_SHARE = 0.8  # of a counter's cells are distinct whole numbers; a few may repeat
MARK_CELLS = 2000  # searched for the decimal mark

ID_NAME = re.compile(
    r"""
    (?i: (.*[\W_])?id | id[\W_].* | row.?names? | unnamed:\ 0 )
    | .*[a-z]I[dD]
    | .*[序编学]号
    """,
    re.VERBOSE,
)
# These may name a measurement too, such as NO for a gas or 鞋号 for a shoe's size.
COUNTER_NAME = re.compile(
    r"(.*[\W_])?no\.?|#|index|row|serial([\W_]?number)?|[psu]id|.*号", re.IGNORECASE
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

    @cached_property
    def mark(self) -> str:
        """The decimal mark of the first cell that shows one, or else ""."""
        marked = Cells([block for block in self.cells.blocks if POINT in block or COMMA in block])
        marks = map(shown_mark, islice(marked, MARK_CELLS))
        return next(filter(None, marks), "")

    @property
    def title(self) -> str:
        has_unit = self.kind == Kind.NUMBERS and self.unit.strip(MONEY)
        if not has_unit or _states_unit(self.name, self.unit):
            return self.name
        return f"{self.name} ({self.unit})"

    def __repr__(self) -> str:
        return quoted(self.title)


def _states_unit(name: str, unit: str) -> bool:
    """As "mass (kg)" states kg and 总价（万） states 万元, but "mass" does not state m."""
    word = re.escape(name_key(unit.replace("万元", "万")))
    return re.search(f"(?<![a-z]){word}(?![a-z])", name_key(name)) is not None


def type_columns(grid: Grid) -> list[Column]:
    names = grid.start.names
    columns = []
    for place, (name, cells) in enumerate(zip(names, grid.columns, strict=True), 1):
        column = _type_column(name or f"column {place}", cells)
        if name or column.kind != Kind.EMPTY:
            columns.append(column)
    first_is_unnamed = grid.has_header and columns[0].name not in names
    if first_is_unnamed:
        columns[0] = replace(columns[0], kind=Kind.LABELS)
    return columns


def refuse_split_numbers(grid: Grid) -> None:
    """A comma in a number pushes the rest of its row to the right, past the last name."""
    if grid.delimiter != COMMA or not grid.has_header:
        return
    named = max(place for place, name in enumerate(grid.start.names, 1) if name)
    if named == len(grid.columns):
        return
    cells = grid.columns[named]
    if _type_column("", cells).kind == Kind.NUMBERS:
        row = next(row for row, cell in enumerate(cells) if is_number(cell))
        raise fault("tables.past_the_names", line=grid.lines[row], names=named)


def _type_column(name: str, cells: Cells) -> Column:
    filled = map(str.strip, filterfalse(is_gap, cells))
    sample = Counter(islice(filled, SAMPLE_CELLS))
    cell_units = {cell: unit_of(cell) for cell in sample}
    units = _common_units(sample, cell_units)
    numbers = Counter({cell: n for cell, n in sample.items() if cell_units[cell] in units})
    # A currency sign is often written on the first row alone.
    unit = max(units, key=lambda unit: unit in set(MONEY), default="")
    return Column(name, cells, _kind(name, cells, numbers, words=sample - numbers), unit)


def _common_units(sample: Counter[str], cell_units: dict[str, str | None]) -> list[str]:
    """The commonest unit, and a second one that may be a mistake."""
    units = (cell_units[cell] for cell in sample.elements())
    counts = Counter(unit for unit in units if unit is not None)
    are_categories = sample.total() > CATEGORY_REPEATS * len(sample)
    return [unit for unit, _ in counts.most_common(1 if are_categories else 2)]


def _kind(name: str, cells: Cells, numbers: Counter[str], words: Counter[str]) -> Kind:
    if not numbers and not words:
        return Kind.EMPTY
    mistakes = sum(count for word, count in words.items() if not summary_word(word))
    if mistakes < min(numbers.total(), TEXT_WORDS):
        return Kind.LABELS if _are_ids(name, numbers) else Kind.NUMBERS
    # An offer to read yes and no must hold for every cell, not only for the sample.
    is_yes_or_no = any(map(is_answer, words)) and all(map(_suits_answers, set(cells)))
    return Kind.ANSWERS if is_yes_or_no else Kind.TEXT


def _suits_answers(cell: str) -> bool:
    return is_answer(cell) or is_gap(cell) or name_key(cell) in STATISTICS


def _are_ids(name: str, numbers: Counter[str]) -> bool:
    if ID_NAME.fullmatch(name):
        return True
    if not COUNTER_NAME.fullmatch(name):
        return False
    values = {parse_number(cell, POINT, unit="") for cell in numbers}
    whole = [value for value in values if value is not None and value.is_integer()]
    return len(whole) >= COUNTER_SHARE * numbers.total()
