"""Step 7: a last row that sums up the others."""

import numpy as np

from gdlab.inputs.arrays import Array
from gdlab.tables.cells import name_key
from gdlab.tables.columns import Column

TOTALS = {"total", "totals", "grand total", "sum", "summe", "合计", "总计"}
MEANS = {"mean", "average", "avg", "mittelwert", "平均", "平均值", "均值"}
FEWEST_TERMS = 4  # fewer rows can add up to the next by chance
ROUNDING = 0.01


def ends_in_summary(values: Array, columns: list[Column]) -> bool:
    """Whether the last row is a total or a mean. "Average" alone is no proof: it may be a grade."""
    above, last = values[:-1], values[-1]
    if np.isnan(last).any() or np.isnan(above).any(axis=1).all():
        return False
    labels = {_last_label(column, len(above)) for column in columns}
    if labels & TOTALS or _holds_sums(last, above):
        return True
    return bool(labels & MEANS) and _holds_a_mean(last, above)


def _last_label(column: Column, last_row: int) -> str:
    """The last cell, if it is a summary's word and no other cell has it."""
    label = name_key(column.cells[last_row])
    if label not in TOTALS | MEANS:
        return ""
    repeats = sum(name_key(cell) == label for cell in column.cells)
    return label if repeats == 1 else ""


def _holds_sums(row: Array, rows: Array) -> bool:
    terms = (abs(rows) > 0).sum(axis=0)
    return terms.min() >= FEWEST_TERMS and np.allclose(row, np.nansum(rows, axis=0), atol=0)


def _holds_a_mean(row: Array, rows: Array) -> bool:
    counts = np.isfinite(rows).sum(axis=0)
    return bool(np.isclose(row * counts, np.nansum(rows, axis=0), rtol=ROUNDING).any())
