"""The table's cells from its start to its end, column by column and still as text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gdlab.tables.cells import is_answer, is_word
from gdlab.tables.header import Start, find_start
from gdlab.tables.rows import HEAD_ROWS, Row, Source
from gdlab.wording.language import fault

BLOCK_ROWS = 200  # also the most notes that may follow a table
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


class Block(NamedTuple):
    lines: NDArray[np.int32]
    columns: list[str]


class Grid(NamedTuple):
    start: Start
    columns: list[Cells]
    lines: NDArray[np.int32]  # of each row, for messages
    delimiter: str
    notes: list[Row]  # below the table

    @property
    def has_header(self) -> bool:
        return any(self.start.names)


def find_grid(source: Source, target: object, tick: Callable[[], object]) -> Grid:
    head = list(islice(source.rows, HEAD_ROWS))
    start = find_start(head, target, source.delimiter)
    width = len(start.names)
    rows = chain(head[start.rows_above_data :], source.rows)
    blocks = []
    # One batch is held back, since the notes below the table may begin in it.
    batch, following = list(islice(rows, BLOCK_ROWS)), list(islice(rows, BLOCK_ROWS))
    while len(following) == BLOCK_ROWS:
        blocks.append(_as_block(batch, width))
        batch, following = following, list(islice(rows, BLOCK_ROWS))
        tick()
    last_rows, notes = _split_off_notes(batch + following, width)
    for first in range(0, len(last_rows), BLOCK_ROWS):
        blocks.append(_as_block(last_rows[first : first + BLOCK_ROWS], width))
    if not blocks:
        raise fault("tables.no_rows")
    columns = [Cells([block.columns[place] for block in blocks]) for place in range(width)]
    lines = np.concatenate([block.lines for block in blocks])
    return Grid(start, columns, lines, source.delimiter, notes)


def _as_block(batch: list[Row], width: int) -> Block:
    all_cells = []
    for line, cells in batch:
        if len(cells) != width:
            raise fault("tables.ragged", line=line, count=len(cells), width=width)
        all_cells += cells
    lines = np.array([line for line, _ in batch], np.int32)
    return Block(lines, [JOINT.join(all_cells[place::width]) for place in range(width)])


def _split_off_notes(rows: list[Row], width: int) -> tuple[list[Row], list[Row]]:
    end = len(rows)
    while end and _is_note(rows[end - 1][1], width):
        end -= 1
    return rows[:end], rows[end:]


def _is_note(cells: list[str], width: int) -> bool:
    """Words alone; or words with one entry, such as a year, in a row that is narrow or ragged."""
    written = [cell for cell in cells if cell.strip()]
    words = sum(is_word(cell) and not is_answer(cell) for cell in written)
    entries = len(written) - words
    fits_the_table = len(cells) == width and len(written) > width / 2
    return words > 0 and (entries == 0 or (entries == 1 and not fits_the_table))
