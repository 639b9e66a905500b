"""Step 3: the table's cells, column by column and still as text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gdlab.tables.header import Start, find_start
from gdlab.tables.rows import HEAD_ROWS, Row, Source
from gdlab.wording.language import fault

BLOCK_ROWS = 200
JOINT = "\r"  # no cell holds one, since every line ending is read as \n


@dataclass(frozen=True)
class Cells:
    """One column. Joined into blocks, its cells take a tenth of the memory."""

    blocks: list[str]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(block.split(JOINT) for block in self.blocks)

    def __getitem__(self, row: int) -> str:
        block, place = divmod(row, BLOCK_ROWS)
        return self.blocks[block].split(JOINT)[place]

    def holds(self, text: str) -> bool:
        return any(text in block for block in self.blocks)


class Grid(NamedTuple):
    start: Start
    columns: list[Cells]
    lines: NDArray[np.int32]  # of each row, for messages
    delimiter: str


def find_grid(source: Source, target: object, tick: Callable[[], object]) -> Grid:
    head = list(islice(source.rows, HEAD_ROWS))
    start = find_start(head, target, source.delimiter)
    rows = chain(head[start.rows_above_data :], source.rows)
    columns = [Cells([]) for _ in start.names]
    lines = []
    while batch := list(islice(rows, BLOCK_ROWS)):
        _check_width(batch, len(columns))
        batch_lines, batch_rows = zip(*batch, strict=True)
        lines.append(np.array(batch_lines, np.int32))
        for column, cells in zip(columns, zip(*batch_rows, strict=True), strict=True):
            column.blocks.append(JOINT.join(cells))
        tick()
    return Grid(start, columns, np.concatenate(lines), source.delimiter)


def _check_width(rows: list[Row], width: int) -> None:
    for line, cells in rows:
        if len(cells) != width:
            raise fault("tables.ragged", line=line, count=len(cells), width=width)
