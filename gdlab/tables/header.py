"""Step 2: where the table starts, and what its columns are called."""

import re
from statistics import mode
from typing import NamedTuple

from gdlab.tables.cells import count_filled, count_numbers, name_key, one_line
from gdlab.tables.rows import Row
from gdlab.wording.language import fault

COMMENT_SIGN = re.compile(r"^# (?=\S+$)")  # NumPy's, but not the # of "# of rooms"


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


def _find_header(rows: list[list[str]], numbers: list[int], target: object) -> int | None:
    """The row that names the target, or else has more words than a row of data."""
    usual_numbers = mode(count for count in numbers if count)
    data = next(i for i, count in enumerate(numbers) if count > usual_numbers / 2)
    filled = [count_filled(row) for row in rows[: data + 1]]
    words = [filled[i] - numbers[i] for i in range(data + 1)]
    wide = [i for i in range(data + 1) if filled[i] > filled[data] / 2]  # a title is narrow
    named = [i for i in wide if i + 1 < len(rows) and _has_name(rows[i], target)]
    wordy = [i for i in wide if words[i] > words[data]]
    return max(named or wordy, key=lambda i: words[i], default=None)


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
    names = _without_comment_sign(header, width)
    if delimiter in (" ", "\t") and _has_unnamed_labels(names, body):
        return ["", *names]
    only_spare_delimiters = not any(names[width:] + body[0][len(names) :])
    if only_spare_delimiters:
        return names[:width] + [""] * (width - len(names))
    return names


def _without_comment_sign(header: list[str], width: int) -> list[str]:
    first, *others = header
    if first == "#" and len(header) > width:
        return others
    return [COMMENT_SIGN.sub("", first), *others]


def _has_unnamed_labels(names: list[str], body: list[list[str]]) -> bool:
    """R starts each row with a label of its own, and writes no name above them."""
    labels = {row[0] for row in body if len(row) == len(names) + 1 and row[-1]}
    return len(labels) == len(body)
