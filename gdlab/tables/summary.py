"""The last step: say which rows and columns were used, and why the others were not."""

from collections.abc import Iterator

import numpy as np

from gdlab.tables.columns import Column, Kind
from gdlab.tables.grid import Grid
from gdlab.tables.values import Reading
from gdlab.wording.language import say


def gaps_by_column(reading: Reading) -> str:
    counts = np.isnan(reading.values).sum(axis=0)
    pairs = zip(reading.columns, counts, strict=True)
    return ", ".join(f"{column} ({count:,})" for column, count in pairs if count)


def describe_rows(grid: Grid, reading: Reading, ends_in_summary: bool) -> Iterator[str]:
    has_header = any(grid.start.names)
    yield say("tables.header" if has_header else "tables.no_header", line=grid.start.line)
    lost = np.isnan(reading.values).any(axis=1).sum()
    if lost:
        yield say("tables.gaps", lost=lost, gaps=gaps_by_column(reading))
    if ends_in_summary:
        yield say("tables.summary_row", line=grid.lines[-1])


def describe_unused(columns: list[Column], used: list[Column]) -> Iterator[str]:
    for kind in Kind:
        unused = [column for column in columns if column.kind == kind and column not in used]
        if unused:
            yield say(f"tables.unused_{kind}", names=unused)
