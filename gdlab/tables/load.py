"""`load_table`, which imports the reading libraries only when it is called."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gdlab.inputs.arrays import MAX_FEATURES, Array, check_feature_count
from gdlab.wording.language import say


class Table(NamedTuple):
    X: Array
    y: Array
    feature_names: list[str]
    target_name: str


def load_table(
    path: str | Path, target: str | None = None, features: Iterable[str] | None = None
) -> Table:
    """Read a CSV, TSV, TXT or XLSX file. Gives X, y, feature_names, target_name.

    `target` names the column to predict; a file without a header uses its last.
    `features` names the columns of X; by default they are all the other numeric ones.
    """
    from gdlab.tables.columns import Columns
    from gdlab.tables.layout import Layout
    from gdlab.tables.text import read_utf8

    path = Path(path).expanduser()
    notes: list[str] = []
    layout = Layout(read_utf8(path, notes), path.name, target)
    if layout.has_title:
        notes.append(say("tables.title", line=layout.top.line))
    candidates = layout.first_rows[0].numbers - 1
    if features is None and candidates > 2 * MAX_FEATURES:  # plainly too wide to be worth reading
        check_feature_count(candidates)
    columns = Columns(layout, notes)
    chosen = columns.choose(target, features)
    *X, y = columns.read(chosen)
    *feature_names, target_name = (columns.names[j] for j in chosen)
    for note in notes:
        print(note)
    return Table(np.array(X).T, y.copy(), feature_names, target_name)
