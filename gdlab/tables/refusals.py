"""Step 8: refuse a cell that is not a number, or too many gaps, and offer features that load."""

import numpy as np

from gdlab.tables.cells import parse_number
from gdlab.tables.columns import Column, Kind
from gdlab.tables.grid import Grid
from gdlab.tables.summary import gaps_by_column
from gdlab.tables.values import Reading
from gdlab.wording.language import fault, say

QUOTED_LETTERS = 40


def refuse_bad_cells(grid: Grid, reading: Reading) -> None:
    is_bad = np.isinf(reading.values)
    if not is_bad.any():
        return
    row, j = np.argwhere(is_bad)[0]
    column = reading.columns[j]
    cell = column.cells[row].strip()[:QUOTED_LETTERS]
    others = _workable_features(reading)
    cure = say("tables.or_features", names=others) if others else ""
    key = _fault_key(column, cell, reading.marks[j])
    raise fault(key, line=grid.lines[row], column=column, value=cell, cure=cure)


def _fault_key(column: Column, cell: str, marks: str) -> str:
    numbers = {parse_number(cell, mark) for mark in marks} - {None}
    if len(numbers) > 1:
        return "tables.ambiguous"
    return "tables.text" if column.kind == Kind.TEXT else "tables.not_a_number"


def refuse_many_gaps(reading: Reading, features_are_named: bool) -> None:
    has_gap = np.isnan(reading.values).any(axis=1)
    if has_gap.mean() <= 1 / 2:
        return
    best = _workable_features(reading)
    if not best:
        raise fault("tables.no_rows")
    took_the_advice = features_are_named and best == reading.columns[1:]
    if not took_the_advice:
        raise fault("tables.many_gaps", gaps=gaps_by_column(reading), names=best)


def _workable_features(reading: Reading) -> list[Column]:
    """The features with no mistake, less the gappiest until half of the target's rows remain."""
    is_faulty = [np.isinf(values).any() for values in reading.values.T]
    if is_faulty[0]:
        return []
    filled = ~np.isnan(reading.values.T)
    places = range(1, len(reading.columns))
    sound = [j for j in places if not is_faulty[j] and (filled[j] & filled[0]).any()]
    kept_rows = filled[0]
    kept: list[int] = []
    for j in sorted(sound, key=lambda j: -filled[j].sum()):
        kept_rows = kept_rows & filled[j]
        if kept and kept_rows.sum() < filled[0].sum() / 2:
            break
        kept.append(j)
    return [reading.columns[j] for j in sorted(kept)]
