"""What was used of a table, and why the rest was not."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from gdlab.tables.cells import is_word, one_line, quoted
from gdlab.tables.columns import Column, Kind
from gdlab.tables.grid import Grid
from gdlab.tables.labels import Label
from gdlab.tables.values import Reading
from gdlab.wording.language import say

EXCERPT_LETTERS = 40
LISTED_LINES = 30


def describe_choice(file_name: str, sheet: str, reading: Reading) -> str:
    file = file_name + say("tables.sheet", name=sheet) if sheet else file_name
    rows = reading.is_kept.sum()
    return say("tables.summary", file=file, rows=rows, y=reading.target, X=reading.features)


def describe_rows(grid: Grid, labels: list[Label], reading: Reading) -> Iterator[str]:
    yield say("tables.header" if grid.has_header else "tables.no_header", line=grid.start.line)
    if lost := reading.is_gap.any(axis=1).sum():
        yield say("tables.gaps", lost=lost, gaps=gaps_by_column(reading))
    if rows := np.flatnonzero(reading.is_summary).tolist():
        texts: dict[int, str] = {}
        for label in labels:
            texts.update(zip(label.rows, label.texts, strict=True))
        summaries = {grid.lines[row]: texts.get(row, "") for row in rows}
        yield say("tables.summary_rows", lines=_listed(summaries))
    if grid.notes:
        notes = {line: next(filter(is_word, cells)) for line, cells in grid.notes}
        yield say("tables.notes", lines=_listed(notes))


def describe_unused(columns: list[Column], reading: Reading) -> Iterator[str]:
    for kind in Kind:
        unused = [c for c in columns if c.kind == kind and c not in reading.columns]
        if unused:
            yield say(f"tables.unused_{kind}", names=unused)


def gaps_by_column(reading: Reading) -> str:
    pairs = zip(reading.columns, reading.is_gap.sum(axis=0), strict=True)
    return ", ".join(f"{column} ({count:,})" for column, count in pairs if count)


def excerpt(cell: str) -> str:
    text = one_line(cell)
    return text if len(text) <= EXCERPT_LETTERS else text[:EXCERPT_LETTERS] + "…"


def _listed(texts_by_line: dict[int, str]) -> str:
    items = []
    for line, text in islice(texts_by_line.items(), LISTED_LINES):
        place = say("tables.line", line=line)
        items.append(f"{place} ({quoted(excerpt(text))})" if text else place)
    if more := len(texts_by_line) - len(items):
        items.append(say("tables.more_lines", count=more))
    return say("tables.comma").join(items)
