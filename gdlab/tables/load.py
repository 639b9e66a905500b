"""`load_table`: the steps from a file to X and y, in order."""

import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gdlab.inputs.arrays import Array
from gdlab.tables.choice import choose_features, choose_target
from gdlab.tables.columns import type_columns
from gdlab.tables.grid import Grid, find_grid
from gdlab.tables.refusals import refuse_bad_cells, refuse_many_gaps
from gdlab.tables.rows import long_cells_allowed, read_text, read_workbook
from gdlab.tables.summary import describe_rows, describe_unused
from gdlab.tables.totals import ends_in_summary
from gdlab.tables.values import read_values
from gdlab.wording.language import fault, say
from gdlab.wording.progress import progress_bar

MAX_MB = 100
QUIET_BYTES = 100_000  # no progress bar up to here, even if a first import is slow
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")


class Table(NamedTuple):
    X: Array
    y: Array
    feature_names: list[str]
    target_name: str


def load_table(path: str | Path, target: Any = None, features: list[str] | None = None) -> Table:
    """Read a CSV, TSV, TXT or XLSX file as X, y, feature_names, target_name, and print a summary.

    `target` names the column to predict; a file without a header uses its last.
    `features` names the columns of X; by default they are all the other numeric ones.
    """
    path = _checked_path(path)
    grid, sheet = _read_grid(path, target)
    columns = type_columns(grid)
    y_column = choose_target(columns, target, has_header=any(grid.start.names))
    x_columns = choose_features(columns, features, y_column)
    reading = read_values(grid, [y_column, *x_columns])
    refuse_bad_cells(grid, reading)
    refuse_many_gaps(reading, features_are_named=features is not None)

    has_summary = ends_in_summary(reading.values, columns)
    kept = np.isnan(reading.values).sum(axis=1) == 0
    if has_summary:
        kept[-1] = False
    X, y = reading.values[kept, 1:], reading.values[kept, 0]

    file = path.name + (say("tables.sheet", name=sheet) if sheet else "")
    print(
        say("tables.summary", file=file, rows=len(y), y=y_column, X=x_columns),
        *describe_rows(grid, reading, has_summary),
        *describe_unused(columns, reading.columns),
        sep="\n",
    )
    return Table(X, y, [column.title for column in x_columns], y_column.title)


def _checked_path(given: object) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise fault("tables.not_a_path", kind=type(given).__name__)
    path = Path(os.path.expanduser(given))
    if not os.path.isfile(path):
        raise fault("tables.missing", path=path.absolute())
    if path.stat().st_size > MAX_MB * 10**6:
        raise fault("tables.too_big", limit=MAX_MB)
    return path


def _read_grid(path: Path, target: object) -> tuple[Grid, str]:
    """The table's cells, and the name of their sheet."""
    size = path.stat().st_size
    with progress_bar(size) as report, path.open("rb") as file, long_cells_allowed(MAX_MB * 10**6):

        def tick() -> None:
            if size > QUIET_BYTES and not file.closed:
                report(file.tell())

        is_workbook = path.suffix.lower() in WORKBOOK_SUFFIXES
        source = read_workbook(file, tick) if is_workbook else read_text(file)
        return find_grid(source, target, tick), source.sheet
