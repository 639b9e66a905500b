"""The words that may label a summary row, and where they stand."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gdlab.tables.grid import BLOCK_ROWS, JOINT, Cells, Grid

Statistic = Callable[[Any], Any]
RowNumbers = NDArray[np.intp]

WORDS: dict[Statistic, list[str]] = {
    np.sum: ["total", "totals", "subtotal", "sum", "summe", "合计", "总计", "小计", "总和", "汇总"],
    np.mean: ["mean", "average", "avg", "mittelwert", "平均", "均值"],
    np.median: ["median", "中位数"],
    np.max: ["max", "maximum", "最大", "最高"],
    np.min: ["min", "minimum", "最小", "最低"],
}
STATISTICS = {word: statistic for statistic, words in WORDS.items() for word in words}
LONGEST_LABEL = 40  # letters; more make it prose

# Chinese labels are often spaced out, as in 合  计.
SPELLINGS = [word if word.isascii() else r"\s*".join(word) for word in STATISTICS]
WHOLE_WORD = re.compile(f"(?<![a-z])({'|'.join(SPELLINGS)})(?![a-z])")
# A block is searched far quicker for one word at a time, with nothing to check before the word.
WORD_ENDINGS = [re.compile(f"{spelling}(?![a-z])") for spelling in SPELLINGS]
IN_NUMBERS = f"0123456789.,+-eE {JOINT}".encode()


class Label(NamedTuple):
    """One word in one column. It may yet be a grade, or part of a name."""

    statistic: Statistic
    rows: RowNumbers
    texts: list[str]  # the whole cell of each row


def find_labels(grid: Grid) -> list[Label]:
    labels = []
    for cells in grid.columns:
        for word, texts in _cells_by_word(cells).items():
            is_category = len(texts) > len(grid.lines) / 2
            if not is_category:
                labels.append(Label(STATISTICS[word], np.fromiter(texts, int), [*texts.values()]))
    return labels


def _cells_by_word(cells: Cells) -> dict[str, dict[int, str]]:
    found: dict[str, dict[int, str]] = defaultdict(dict)
    for number, block in enumerate(cells.blocks):
        if not _may_hold_a_word(block):
            continue
        for row, cell in enumerate(block.split(JOINT), number * BLOCK_ROWS):
            if word := summary_word(cell):
                found[word][row] = cell
    return found


def _may_hold_a_word(block: str) -> bool:
    has_letters = block.encode().translate(None, delete=IN_NUMBERS)
    if not has_letters:
        return False
    lowered = block.lower()
    return any(ending.search(lowered) for ending in WORD_ENDINGS)


@lru_cache(maxsize=100)  # a grade comes again and again
def summary_word(cell: str) -> str:
    """The "total" of "North Total", or "" if the cell has no such word."""
    match = WHOLE_WORD.search(cell.lower())
    if not match or len(cell.strip()) > LONGEST_LABEL:
        return ""
    return "".join(match[0].split())
