"""Refuse a cell that is not a number, or too many gaps, and offer features that do load."""

from collections.abc import Callable

import numpy as np

from gdlab.tables.cells import is_answer, parse_number
from gdlab.tables.columns import Column, Kind
from gdlab.tables.grid import Grid
from gdlab.tables.summary import excerpt, gaps_by_column
from gdlab.tables.values import Reading
from gdlab.wording.language import fault, say

Reader = Callable[[Column, list[Column]], Reading]  # of a target and its features


def refuse_bad_cells(grid: Grid, reading: Reading, read: Reader) -> None:
    if not reading.is_bad.any():
        return
    row, place = _cell_to_show(reading)
    column = reading.columns[place]
    cell = column.cells[row]
    offer = _reading_that_loads(reading, read)
    cure = say("tables.or_features", names=offer.features) if offer else ""
    key = _fault_key(reading, place, cell)
    raise fault(key, line=grid.lines[row], column=column, value=excerpt(cell), cure=cure)


def _cell_to_show(reading: Reading) -> tuple[int, int]:
    """The target comes first, since no choice of features cures it."""
    target_is_bad = reading.is_bad[:, 0].any()
    place = 0 if target_is_bad else np.argwhere(reading.is_bad)[0, 1]
    cells = reading.columns[place].cells
    is_bad = reading.is_bad[:, place]
    # Among yeses and noes, it is the other word that makes a column text.
    rows = (row for row, cell in enumerate(cells) if is_bad[row] and not is_answer(cell))
    return next(rows, int(is_bad.argmax())), place


def _fault_key(reading: Reading, place: int, cell: str) -> str:
    column = reading.columns[place]
    numbers = {parse_number(cell, mark, column.unit) for mark in reading.marks[place]} - {None}
    if len(numbers) > 1:
        return "tables.ambiguous"
    if column.kind != Kind.TEXT:
        return "tables.not_a_number"
    return "tables.text_target" if place == 0 else "tables.text"


def refuse_many_gaps(reading: Reading, read: Reader, features_are_named: bool) -> None:
    if not _loses_most_rows(reading) or (features_are_named and _loads(reading)):
        return
    if not _fullest_features(reading):
        raise fault("tables.no_rows")
    offer = _reading_that_loads(reading, read)
    cure = say("tables.or_fullest", rows=offer.is_kept.sum(), names=offer.features) if offer else ""
    raise fault("tables.many_gaps", gaps=gaps_by_column(reading), cure=cure)


def _reading_that_loads(reading: Reading, read: Reader) -> Reading | None:
    """An offer is tried before it is made: fewer columns may no longer show the decimal mark."""
    while not _loads(reading):
        features = _sound_features(reading) if reading.is_bad.any() else _fullest_features(reading)
        if not features:
            return None
        reading = read(reading.target, features)
    return reading


def _loads(reading: Reading) -> bool:
    """Whether these features are accepted when they are named."""
    if reading.is_bad.any():
        return False
    return not _loses_most_rows(reading) or _fullest_features(reading) == reading.features


def _loses_most_rows(reading: Reading) -> bool:
    kept = reading.is_kept.sum()
    lost = reading.is_gap.any(axis=1).sum()
    return bool(kept == 0 or lost > kept)


def _sound_features(reading: Reading) -> list[Column]:
    target_is_bad, *are_bad = (cells.any() for cells in reading.is_bad.T)
    if target_is_bad:
        return []
    return [column for column, is_bad in zip(reading.features, are_bad, strict=True) if not is_bad]


def _fullest_features(reading: Reading) -> list[Column]:
    """The feature that keeps the most rows, with all those that cost no further row."""
    has_target = ~reading.is_gap[:, 0] & ~reading.is_summary
    gaps = reading.is_gap[has_target, 1:].T
    kept = ~min(gaps, key=np.count_nonzero)
    if not kept.any():
        return []
    pairs = zip(reading.features, gaps, strict=True)
    return [column for column, is_gap in pairs if not is_gap[kept].any()]
