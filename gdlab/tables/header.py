"""Where the table starts, and what its columns are called."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from gdlab.tables.cells import count_filled, count_numbers, is_number, is_word, name_key, one_line
from gdlab.tables.rows import Row
from gdlab.wording.language import InputError, fault

YEAR = re.compile(r"(18|19|20)\d\d ?年?")
FEWEST_YEARS = 3  # two may be data, such as when a house was built and sold


class Start(NamedTuple):
    line: int
    names: list[str]  # all "" if there is no header
    rows_above_data: int


def find_start(head: list[Row], target: object, delimiter: str) -> Start:
    lines = [line for line, _ in head]
    rows = [[one_line(cell) for cell in cells] for _, cells in head]
    numbers = [count_numbers(row) for row in rows]
    if not any(numbers):
        raise fault("tables.no_rows")
    header = _find_header(rows, numbers, target)
    if header is None:
        first = next(i for i, count in enumerate(numbers) if count)
        return Start(lines[first], [""] * len(rows[first]), first)
    names = _names(rows[header], rows[header + 1 :], delimiter)
    return Start(lines[header], names, header + 1)


def has_column(head: list[Row], name: object) -> bool:
    try:
        return _has_name(find_start(head, name, delimiter="").names, name)
    except InputError:
        return False


def _find_header(rows: list[list[str]], numbers: list[int], target: object) -> int | None:
    """The row that names the target, or lists years, or has more words than a row of data."""
    data = _first_row_of_numbers(numbers)
    filled = [count_filled(row) for row in rows[: data + 1]]
    words = [filled[i] - numbers[i] for i in range(data + 1)]
    wide = [i for i in range(data + 1) if filled[i] > filled[data] / 2]  # a title is narrow
    above_a_row = [i for i in wide if i + 1 < len(rows)]
    named = [i for i in above_a_row if _has_name(rows[i], target)]
    if data in named and _is_above_a_word(target, rows[data], rows[data + 1]):
        named.remove(data)  # it names this row, not a column
    yearly = [i for i in above_a_row if _lists_years(rows[i], rows[i + 1])]
    wordy = [i for i in wide if words[i] > words[data]]
    return max(named or yearly or wordy, key=lambda i: words[i], default=None)


def _first_row_of_numbers(numbers: list[int]) -> int:
    """The first row with over half of the usual count of numbers."""
    numbers_by_count = {count: count * rows for count, rows in Counter(numbers).items()}
    usual = max(numbers_by_count, key=lambda count: numbers_by_count[count])
    return next(i for i, count in enumerate(numbers) if count > usual / 2)


def _is_above_a_word(name: object, row: list[str], below: list[str]) -> bool:
    pairs = zip(row, below, strict=False)
    return any(name_key(cell) == name_key(name) and is_word(under) for cell, under in pairs)


def _lists_years(row: list[str], below: list[str]) -> bool:
    if not _holds_only_years(row) or _holds_only_years(below):
        return False
    years = list(filter(is_number, row))
    steps = list(pairwise(years))
    in_order = all(a < b for a, b in steps) or all(a > b for a, b in steps)
    return in_order and len(years) >= FEWEST_YEARS


def _holds_only_years(row: list[str]) -> bool:
    has_years = any(map(YEAR.fullmatch, row))
    return has_years and all(map(YEAR.fullmatch, filter(is_number, row)))


def _has_name(row: list[str], name: object) -> bool:
    """A small number means a column's place, unless the row is the 0, 1, 2 that pandas writes."""
    if name is None:
        return False
    key = name_key(name)
    keys = [name_key(cell) for cell in row if cell]
    counts_from_zero = keys == [str(place) for place in range(len(keys))]
    is_place = key.isdecimal() and int(key) <= len(row) and not counts_from_zero
    return key in keys and not is_place


def _names(header: list[str], body: list[list[str]], delimiter: str) -> list[str]:
    width = len(body[0])
    names = _without_comment_sign(header, body[0])
    if delimiter in (" ", "\t") and _has_unnamed_labels(names, body):
        return ["", *names]
    only_spare_delimiters = not any(names[width:] + body[0][len(names) :])
    if only_spare_delimiters:
        return names[:width] + [""] * (width - len(names))
    return names


def _without_comment_sign(header: list[str], below: list[str]) -> list[str]:
    """NumPy starts its header with "# ", but so do "# of rooms" and a count such as "# rooms"."""
    first, *others = header
    if first == "#" and len(header) > len(below):
        return others
    is_count = below[0].isdecimal() or len(first.split()) > 2
    return header if is_count else [first.removeprefix("# "), *others]


def _has_unnamed_labels(names: list[str], body: list[list[str]]) -> bool:
    """R starts each row with a label of its own, and writes no name above them."""
    labels = {row[0] for row in body if len(row) == len(names) + 1 and row[-1]}
    return len(labels) == len(body)
