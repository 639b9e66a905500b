"""Rows as columns: their names from the header, their kinds, and their values."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, filterfalse, islice
from statistics import mode

import numpy as np

from gdlab.inputs.arrays import Array
from gdlab.tables.numbers import GAP, MONEY, count_numbers, parse
from gdlab.tables.rows import Rows
from gdlab.wording.language import fault

ANSWERS = {"yes": 1, "true": 1, "是": 1, "有": 1, "no": 0, "false": 0, "否": 0, "无": 0}
LABEL = r"(?i:(.*[\W_])?id|no\.?|#|index|row.?(names?)?|unnamed: 0)|.*([a-z]I[dD]|[序编学]号)"


def split_header(rows: Rows, target: object, delimiter: str) -> tuple[int, list[str], Rows]:
    """The table's first line, its names (all "" if it has no header), and its rows of data."""
    head = list(islice(rows, 100))
    cells = [[" ".join(cell.split()) for cell in row] for _, row in head]
    numbers = [count_numbers(row) for row in cells]
    filled = [sum(not GAP.fullmatch(cell) for cell in row[:500]) for row in cells]
    if not any(numbers):
        raise fault("tables.no_rows")
    data = next(i for i, count in enumerate(numbers) if 2 * count > mode(filter(None, numbers)))
    wide = [i for i in range(data + 1) if 2 * filled[i] > filled[data]]  # a title is narrow
    named = [i for i in wide if cells[i + 1 :] and _has_name(cells[i], target)]
    wordy = [i for i in wide if filled[i] - numbers[i] > filled[data] - numbers[data]]
    first = next(i for i, count in enumerate(numbers) if count)
    top = max(named or wordy or [first], key=lambda i: filled[i] - numbers[i])
    names = _names(cells[top], cells[top + 1 :], delimiter) if named or wordy else []
    return head[top][0], names or [""] * len(cells[top]), chain(head[top + bool(names) :], rows)


def _has_name(row: list[str], name: object) -> bool:
    """A small number means a column's place, unless the row is the 0, 1, 2 that pandas writes."""
    keys, key = [name_key(cell) for cell in row if cell], name_key(name)
    is_place = key.isdecimal() and int(key) <= len(row) and keys != [*map(str, range(len(keys)))]
    return name is not None and key in keys and not is_place


def _names(names: list[str], body: list[list[str]], delimiter: str) -> list[str]:
    width = len(body[0])
    names = names[1:] if names[0] == "#" and len(names) > width else names  # NumPy's comment sign
    names = [re.sub(r"^# (?=\S+$)", "", names[0]), *names[1:]]  # but not that of "# of rooms"
    labels = {row[0] for row in body if len(row) == len(names) + 1 and row[-1]}
    if len(labels) == len(body) and delimiter in (" ", "\t"):  # R writes no name for its row labels
        return ["", *names]
    only_spare_delimiters = not any(names[width:] + body[0][len(names) :])
    return (names + [""] * width)[:width] if only_spare_delimiters else names


def name_key(name: object) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().strip("#: ").split())


class Column:
    def __init__(self, name: str, blocks: list[str]) -> None:
        self.name, self.blocks = name, blocks  # cells joined by \r take a tenth of the memory
        sample = [cell.strip() for cell in islice(filterfalse(GAP.fullmatch, self), 200)]
        # A few words, or a second unit, are mistakes to point out. More make it a column of text.
        allowed = 1 if len(sample) > 10 * len(set(sample)) else 2  # 1Story, 1.5Fin are categories
        units = dict(Counter(n[1] for n in map(parse, sample) if n).most_common(allowed))
        self.unit = unit = max(units, key=lambda unit: unit in set(MONEY), default="")
        words = len(sample) - sum(units.values())
        self.kind = "numbers" if words < min(len(sample) / 2, 20) else "text" if sample else "empty"
        if 2 * sum(cell.casefold() in ANSWERS for cell in sample) > len(sample):
            self.kind = "answers"
        if self.kind == "numbers" and re.fullmatch(LABEL, name):
            ids = (values := self.read("."))[np.isfinite(values)]
            self.kind = "labels" if len(np.unique(ids[ids % 1 == 0])) == len(ids) else "numbers"
        self.title = f"{name} ({unit})" if self.kind == "numbers" and unit.strip(MONEY) else name
        # The decimal mark is shown by the first cell that can be read in only one way.
        cells = chain.from_iterable(b.split("\r") for b in blocks if "." in b or "," in b)
        ways = ([mark for mark in ".," if parse(cell, mark)] for cell in islice(cells, 2000))
        self.mark = next((marks[0] for marks in ways if len(marks) == 1), "")

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(block.split("\r") for block in self.blocks)

    def __repr__(self) -> str:
        return json.dumps(self.title, ensure_ascii=False)  # so that a list can be pasted as code

    def read(self, marks: str) -> Array:
        """NaN stands for a gap, and infinity for a cell that is not one number by all `marks`."""
        ways = [np.concatenate([self._read_block(b, mark) for b in self.blocks]) for mark in marks]
        values = np.where(np.isnan(ways[0]) | (ways[0] == ways[-1]), ways[0], np.inf)
        self.gaps, self.faulty = np.isnan(values), np.isinf(values).any()
        return values

    def _read_block(self, block: str, mark: str) -> Array:
        if not (self.unit or self.kind == "answers" or ".,".strip(mark) in block or "_" in block):
            with suppress(ValueError):  # plain numbers are many times quicker to read
                return np.array([n or "nan" for n in block.replace(mark, ".").split("\r")], float)
        return np.array([self._read_cell(cell, mark) for cell in block.split("\r")], dtype=float)

    def _read_cell(self, cell: str, mark: str) -> float:
        if (number := parse(cell, mark)) and number[1] in (self.unit, self.unit.strip(MONEY)):
            return number[0]
        answers = ANSWERS if self.kind == "answers" else {}
        return np.nan if GAP.fullmatch(cell) else answers.get(cell.strip().casefold(), np.inf)


def gather(rows: Rows, names: list[str], tick: Callable[[], object]) -> tuple[list[Column], Array]:
    blocks, lines = [], []  # an error will name a row by its line
    while batch := list(islice(rows, 200)):
        for line, cells in batch:
            if len(cells) != len(names):
                raise fault("tables.ragged", line=line, count=len(cells), width=len(names))
        lines.append(np.array([line for line, _ in batch], np.int32))
        blocks.append([*map("\r".join, zip(*(cells for _, cells in batch), strict=True))])
        tick()
    columns = [Column(n or f"column {j + 1}", [b[j] for b in blocks]) for j, n in enumerate(names)]
    columns = [c for c, name in zip(columns, names, strict=True) if name or c.kind != "empty"]
    if any(names) and columns[0].name not in names:
        columns[0].kind = "labels"
    return columns, np.concatenate(lines)
