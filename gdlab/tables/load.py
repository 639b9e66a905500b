"""`load_table`: the steps from a file to X and y, in order."""

import os
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gdlab.inputs.arrays import Array
from gdlab.tables.choice import choose_features, choose_target
from gdlab.tables.columns import refuse_split_numbers, type_columns
from gdlab.tables.grid import Grid, find_grid
from gdlab.tables.labels import find_labels
from gdlab.tables.refusals import refuse_bad_cells, refuse_many_gaps
from gdlab.tables.rows import Source, long_cells_allowed, read_text
from gdlab.tables.summary import describe_choice, describe_rows, describe_unused
from gdlab.tables.values import read_values
from gdlab.tables.workbook import errors_name_the_sheet, read_workbook
from gdlab.wording.language import fault
from gdlab.wording.progress import progress_bar

MAX_MB = 100
QUIET_BYTES = 100_000  # no progress bar up to here, even if a first import is slow
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")


class Table(NamedTuple):
    X: Array
    y: Array
    feature_names: list[str]
    target_name: str


def load_table(
    path: str | Path,
    target: Any = None,
    features: list[str] | None = None,
    *,
    sheet: str | None = None,
) -> Table:
    """Read a CSV, TSV, TXT or XLSX file as X, y, feature_names, target_name, and print a summary.

    `target` names the column to predict; a file without a header uses its last.
    `features` names the columns of X; by default they are all the other numeric ones.
    `sheet` names a workbook's sheet; by default it is the first that has the target.
    """
    path = _checked_path(path)
    source, grid = _read_grid(path, target, sheet)
    labels = find_labels(grid)
    read = partial(read_values, grid, labels)
    with errors_name_the_sheet(source):
        refuse_split_numbers(grid)
        columns = type_columns(grid)
        y_column = choose_target(columns, target, grid.has_header)
        x_columns = choose_features(columns, features, y_column)
        reading = read(y_column, x_columns)
        refuse_bad_cells(grid, reading, read)
        refuse_many_gaps(reading, read, features_are_named=features is not None)
    print(
        describe_choice(path.name, source.sheet, reading),
        *describe_rows(grid, labels, reading),
        *describe_unused(columns, reading),
        sep="\n",
    )
    kept = reading.is_kept
    X, y = reading.values[kept, 1:], reading.values[kept, 0]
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


def _read_grid(path: Path, target: object, sheet: object) -> tuple[Source, Grid]:
    is_workbook = path.suffix.lower() in WORKBOOK_SUFFIXES
    if sheet is not None and not is_workbook:
        raise fault("tables.no_sheets", file=path.name)
    size = path.stat().st_size
    with progress_bar(size) as report, path.open("rb") as file, long_cells_allowed(MAX_MB * 10**6):

        def tick() -> None:
            if size > QUIET_BYTES and not file.closed:
                report(file.tell())

        source = read_workbook(file, target, sheet, tick) if is_workbook else read_text(file)
        with errors_name_the_sheet(source):
            return source, find_grid(source, target, tick)
