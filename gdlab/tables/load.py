"""`load_table`: from a file to rows, header, columns and numbers, and a summary of the choices."""

import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gdlab.inputs.arrays import Array, check_feature_count
from gdlab.tables.columns import Column, gather, name_key, split_header
from gdlab.tables.numbers import parse
from gdlab.tables.rows import sheet_rows, text_rows
from gdlab.wording.language import fault, say
from gdlab.wording.progress import progress_bar

MAX_MB = 100
TOTALS = {"total", "totals", "grand total", "sum", "summe", "合计", "总计"}
MEANS = {"mean", "average", "avg", "mittelwert", "平均", "平均值", "均值"}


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
    if not isinstance(path, str | os.PathLike):
        raise fault("tables.not_a_path", kind=type(path).__name__)
    if not os.path.isfile(path := Path(os.path.expanduser(path))):
        raise fault("tables.missing", path=path.absolute())
    if (size := path.stat().st_size) > MAX_MB * 10**6:
        raise fault("tables.too_big", limit=MAX_MB)
    with progress_bar(size) as report, path.open("rb") as file:
        tick = lambda: size > 1e5 and not file.closed and report(file.tell())  # noqa: E731
        is_workbook = path.suffix.lower() in (".xlsx", ".xlsm")
        rows, delimiter, sheet = sheet_rows(file, tick) if is_workbook else text_rows(file)
        top, names, rows = split_header(rows, target, delimiter)
        columns, lines = gather(rows, names, tick)
    goal, *chosen = used = _choose(columns, target, features, has_header=any(names))
    values = _read(used, lines, delimiter)
    kept = np.isnan(values).sum(axis=1) == 0
    gaps = ", ".join(f"{column} ({column.gaps.sum():,})" for column in used if column.gaps.any())
    best = _workable(*used)  # once these are named, there is no better choice to offer
    if 2 * kept.sum() < len(kept) and (features is None or best != chosen):
        raise fault("tables.many_gaps" if best else "tables.no_rows", gaps=gaps, names=best)
    notes = [say("tables.gaps", lost=(~kept).sum(), gaps=gaps)] if gaps else []
    if kept[-1] and kept.sum() > 1 and _ends_in_summary(values, columns):
        kept[-1] = False
        notes.append(say("tables.summary_row", line=lines[-1]))
    for kind in ("numbers", "labels", "answers", "text", "empty"):
        if unused := [column for column in columns if column.kind == kind and column not in used]:
            notes.append(say(f"tables.unused_{kind}", names=unused))
    start = say("tables.header" if any(names) else "tables.no_header", line=top)
    summary = say("tables.summary", file=path.name + sheet, rows=kept.sum(), y=goal, X=chosen)
    print(summary, start, *notes, sep="\n")
    return Table(values[kept, 1:], values[kept, 0], [c.title for c in chosen], goal.title)


def _choose(columns: list[Column], target: Any, features: Any, has_header: bool) -> list[Column]:
    numeric = [column for column in columns if column.kind == "numbers"]
    goal = columns[-1] if target is None else _find(columns, target)
    if (target is None and has_header) or goal.kind in ("text", "empty"):
        raise fault("tables.need_target", last=(numeric or columns)[-1], names=columns)
    chosen = [column for column in numeric if column is not goal]
    if features is not None:
        chosen = [_find(columns, n) for n in ([features] if np.isscalar(features) else features)]
    if goal in chosen or not chosen:
        raise fault("tables.target_in_features" if chosen else "tables.no_features", name=goal)
    check_feature_count(len(chosen))
    return [goal, *chosen]


def _find(columns: list[Column], name: object) -> Column:
    keys = {name_key(name), f"column {name}"}
    alike = [c for c in columns if keys & {name_key(c.name), name_key(c.title)}]
    if len(found := [column for column in alike if column.name == name] or alike) != 1:
        raise fault("tables.repeated" if found else "tables.unknown", name=name, names=columns)
    return found[0]


def _read(used: list[Column], lines: Array, delimiter: str) -> Array:
    """A column that does not show its decimal mark takes that of the others in use."""
    shown = "".join(sorted({column.mark for column in used}))
    has_commas = any("," in block for column in used for block in column.blocks)
    is_point = delimiter in (",", " ") and ("." in shown or not has_commas)  # 1.180 is not 1180
    marks = ["." if is_point else column.mark or shown or ".," for column in used]
    values = np.empty((len(lines), len(used)), order="F")
    with progress_bar(len(used)) as report:
        for j, column in enumerate(used):
            values[:, j] = column.read(marks[j])
            report(j + 1)
    for row, j in np.argwhere(np.isinf(values))[:1]:
        cell = next(cell for i, cell in enumerate(used[j]) if i == row).strip()[:40]
        ways = {parse(cell, mark) for mark in marks[j]} - {None}
        key = "ambiguous" if len(ways) > 1 else "text" if used[j].kind == "text" else "not_a_number"
        cure = say("tables.or_features", names=others) if (others := _workable(*used)) else ""
        raise fault(f"tables.{key}", line=lines[row], column=used[j], value=cell, cure=cure)
    return values


def _workable(goal: Column, *chosen: Column) -> list[Column]:
    """The features with no mistake, less the gappiest until half of the target's rows remain."""
    sound = [c for c in chosen if not (c.faulty or goal.faulty or (c.gaps | goal.gaps).all())]
    best = sorted(sound, key=lambda column: column.gaps.sum())
    left = (~np.logical_or.accumulate([column.gaps for column in [goal, *best]])).sum(axis=1)
    return sorted(best[: max(1, sum(2 * left[1:] >= left[0]))], key=chosen.index)


def _ends_in_summary(values: Array, columns: list[Column]) -> bool:
    """Whether the last row is a total or a mean. "Average" alone is no proof: it may be a grade."""
    last = {name_key(column.blocks[-1].split("\r")[-1]): column for column in columns}
    words = {w for w in (TOTALS | MEANS) & set(last) if [*map(name_key, last[w])].count(w) == 1}
    sums, counts = np.nansum(values[:-1], axis=0), np.isfinite(values[:-1]).sum(axis=0)
    is_sum = np.allclose(values[-1], sums, atol=0) and (abs(values[:-1]) > 0).sum(axis=0).min() > 3
    is_mean = np.isclose(values[-1] * counts, sums, rtol=0.01).any()
    return bool(words & TOTALS or is_sum or (words & MEANS and is_mean))
