"""Choose the target and the features among a table's columns, and read them."""

from collections.abc import Iterable
from functools import partial

import numpy as np
import pyarrow.compute as pc

from gdlab.inputs.arrays import Array, check_feature_count
from gdlab.tables import numbers
from gdlab.tables.cells import split_columns
from gdlab.tables.layout import Layout, name_key
from gdlab.wording.language import fault, say

SUMMARIES = {"total", "totals", "grand total", "sum", "average", "summe", "合计", "总计", "平均"}


class Columns:
    def __init__(self, layout: Layout, notes: list[str]) -> None:
        self._layout, self._notes = layout, notes
        self._cells = split_columns(layout)
        # A column with neither a name nor a value is only a spare delimiter.
        self.names = {
            j: name or f"column {j + 1}"
            for j, name in enumerate(layout.header)
            if name or pc.any(numbers.is_filled(self._cells[j])).as_py()
        }
        self._numeric = [j for j in self.names if numbers.has_numbers(self._cells[j])]

    def choose(self, target: str | None, features: Iterable[str] | None) -> list[int]:
        """The features' places, then the target's."""
        last = max(self.names)
        if target is None and self._layout.has_header:
            raise fault("tables.need_target", last=self.names[last], names=self._list(self.names))
        goal = last if target is None else self._find(target)
        if features is None:
            chosen = self._all_features(goal)
        else:
            chosen = list(map(self._find, [features] if isinstance(features, str) else features))
        if goal in chosen or not chosen:
            key = "tables.target_in_features" if chosen else "tables.no_features"
            raise fault(key, name=self.names[goal])
        check_feature_count(len(chosen))
        return [*chosen, goal]

    def read(self, chosen: list[int]) -> list[Array]:
        for j in self.names:
            if name_key(self._cells[j][-1].as_py()).rstrip(":") in SUMMARIES:
                raise self._refuse(j, "total_row", len(self._cells[j]) - 1)
        usual = numbers.usual_mark(self._layout.delimiter)
        mark = numbers.shared_mark([self._cells[j] for j in self._numeric], usual)
        return [numbers.to_floats(self._cells[j], mark, partial(self._refuse, j)) for j in chosen]

    def _all_features(self, goal: int) -> list[int]:
        chosen = [j for j in self._numeric if j != goal]
        if text := [j for j in self.names if j not in (*chosen, goal)]:
            self._notes.append(say("tables.left_out", names=self._list(text)))
        unnamed_first = self._layout.has_header and not self._layout.header[0]
        if unnamed_first and 0 in chosen and (np.diff(self.read([0])[0]) == 1).all():
            self._notes.append(say("tables.row_numbers"))
            chosen.remove(0)
        return chosen

    def _find(self, wanted: str) -> int:
        found = [j for j, name in self.names.items() if name_key(name) == name_key(wanted)]
        if len(found) != 1:
            key = "tables.repeated_column" if found else "tables.unknown_column"
            raise fault(key, name=wanted, names=self._list(self.names))
        return found[0]

    def _list(self, places: Iterable[int]) -> str:
        return ", ".join(f'"{self.names[j]}"' for j in places)

    def _refuse(self, column: int, problem: str, row: int) -> Exception:
        value = self._cells[column][row].as_py()[:40]
        return fault(
            f"tables.{problem}",
            line=self._layout.line_of(row),
            column=self.names[column],
            value=value,
            whole=value.replace(",", "").replace(".", ""),
        )
