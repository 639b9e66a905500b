"""Summary rows, such as totals and means, wherever they stand.

A word alone is no proof: "Average" may be a grade, and "Total" a company. So a row is a summary
if its numbers are that statistic of the rows beside it, or if its label can mean nothing else.
"""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import compress, pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdlab.inputs.arrays import Array
from gdlab.tables.cells import name_key
from gdlab.tables.labels import Label, RowNumbers, Statistic

Mask = NDArray[np.bool_]

SURE_ANYWHERE = {"subtotal", "sub-total", "grandtotal", "合计", "总计", "小计"}
SURE_AT_AN_END = {"total", "totals", "sum", "summe", "mean", "median", "平均值", "均值", "中位数"}
ENDS = 2  # a label that comes more often is a category, in a table sorted by it

DOWNWARDS, UPWARDS = slice(None), slice(None, None, -1)
TESTED_ROWS = 20  # of those that share a label
MOST_DECIMALS = 6
ROUNDING = 0.001  # of a value; or of its group's range, since all years are near their mean
TELLING_RANGE = 4  # in units of the last digit; among fewer values, a match may be chance

FEWEST_UNLABELLED_TERMS = 4  # fewer rows can add up to the next by chance
UNLABELLED_ROUNDING = 1e-4


class Match(IntEnum):
    """How a cell compares with the statistic of a group."""

    BLANK = auto()
    WRONG = auto()
    RIGHT = auto()
    MORE = auto()  # than their sum, as a total is once one of its rows has been deleted
    TELLING = auto()  # right, and hardly by chance


@np.errstate(over="ignore", invalid="ignore")  # huge numbers may add up to infinity
def find_summary_rows(labels: list[Label], values: Array) -> Mask:
    count = len(values)
    is_plain = ~_mask(count, [label.rows for label in labels])
    is_sure = _mask(count, [_sure_rows(label, is_plain) for label in labels])
    borne_out = [label for label in labels if _is_borne_out(label, values, is_plain, is_sure)]
    is_summary = is_sure | _mask(count, [label.rows for label in borne_out])
    # Below the last plain row, the first summary ends the table.
    last_plain = np.flatnonzero(is_plain).max(initial=0)
    is_summary[last_plain + 1 :] = np.logical_or.accumulate(is_summary[last_plain + 1 :])
    is_summary[_unlabelled_summaries(values, ~is_summary)] = True
    return is_summary


def _mask(count: int, row_lists: list[RowNumbers]) -> Mask:
    mask = np.zeros(count, bool)
    for rows in row_lists:
        mask[rows] = True
    return mask


def _sure_rows(label: Label, is_plain: Mask) -> RowNumbers:
    """The rows whose label can mean nothing else, even if their numbers do not add up."""
    plain = np.flatnonzero(is_plain)
    rows_above = np.searchsorted(plain, label.rows)
    is_at_an_end = (rows_above == 0) | (rows_above == len(plain))
    texts_at_ends = Counter(compress(label.texts, is_at_an_end))
    sure = set()
    for text, repeats in Counter(label.texts).items():
        key = name_key(text).replace(" ", "")
        only_at_ends = repeats == texts_at_ends[text] <= ENDS
        if key in SURE_ANYWHERE or (key in SURE_AT_AN_END and only_at_ends):
            sure.add(text)
    return label.rows[[text in sure for text in label.texts]]


def _is_borne_out(label: Label, values: Array, is_plain: Mask, is_sure: Mask) -> bool:
    """Whether the label's doubtful rows sum up those above them, or those below."""
    has_label = _mask(len(values), [label.rows])
    for is_data in (is_plain, ~has_label):  # the other labels may be summaries, or grades
        for way in (DOWNWARDS, UPWARDS):
            groups = _groups(values[way], has_label[way], is_data[way], is_sure[way])
            matches = [_compare_row(label.statistic, row, group) for row, group in groups]
            if matches and _are_convincing(label.statistic, matches):
                return True
    return False


def _groups(
    values: Array, has_label: Mask, is_data: Mask, is_sure: Mask
) -> Iterator[tuple[Array, Array]]:
    """Each doubtful row, with the data since the last row that has its label."""
    rows = np.flatnonzero(has_label)
    for previous, row in pairwise([-1, *rows[:TESTED_ROWS]]):
        is_grand = row == previous + 1 and row == rows[-1]  # right below the last subtotal
        start = 0 if is_grand else previous + 1
        if not is_sure[row]:
            yield values[row], values[start:row][is_data[start:row]]


def _are_convincing(statistic: Statistic, matches: list[list[Match]]) -> bool:
    is_telling = np.array(matches) == Match.TELLING
    best_share = float(is_telling.mean(axis=0).max())  # of the rows, in the best column
    if statistic is np.sum:  # one column will do, since rates beside it do not add up
        return best_share >= 1 / 2 or _most_are(matches, Match.MORE, Match.TELLING)
    return best_share > 1 / 2 and _most_are(matches, Match.RIGHT, Match.TELLING)


def _most_are(matches: ArrayLike, *wanted: Match) -> bool:
    stated = [match for match in np.ravel(matches) if match != Match.BLANK]
    return sum(match in wanted for match in stated) > len(stated) / 2


def _compare_row(statistic: Statistic, row: Array, group: Array) -> list[Match]:
    if statistic is np.sum and np.array_equal([row], group, equal_nan=True):
        return [Match.TELLING] * len(row)  # the subtotal of a single row
    return [_compare(statistic, *column) for column in zip(row, group.T, strict=True)]


def _compare(statistic: Statistic, value: float, numbers: Array) -> Match:
    numbers = numbers[np.isfinite(numbers)]
    if not np.isfinite(value):
        return Match.BLANK
    if len(numbers) < 2:
        return Match.WRONG
    digit = _last_digit(value)
    is_copied = statistic in (np.max, np.min)  # so the next row of a sorted table is no match
    slack = 0 if is_copied else ROUNDING * min(abs(value), np.ptp(numbers))
    expected = statistic(numbers)
    if abs(value - expected) > digit / 2 + slack:
        is_more = statistic is np.sum and expected < value < 2 * expected
        return Match.MORE if is_more else Match.WRONG
    is_telling = value != 0 and np.ptp(np.append(numbers, value)) >= TELLING_RANGE * digit
    return Match.TELLING if is_telling else Match.RIGHT


def _last_digit(value: float) -> float:
    """What 1 in the last place of a number is worth: 0.1 for 7.8."""
    exact = (places for places in range(MOST_DECIMALS) if round(float(value), places) == value)
    return 10.0 ** -next(exact, MOST_DECIMALS)


def _unlabelled_summaries(values: Array, is_data: Mask) -> list[int]:
    """A total of all the other rows that comes first, or last, or just above their mean."""
    rows = np.flatnonzero(is_data)
    if len(rows) <= FEWEST_UNLABELLED_TERMS:
        return []
    first, above_last, last = rows[0], rows[-2], rows[-1]
    is_term = np.isfinite(values) & (values != 0) & is_data[:, None]
    for end in (first, last):
        if _is_total(values, is_term, [end]):
            return [end]
    if not _is_total(values, is_term, [above_last, last]):
        return []
    with_mean = _compare_row(np.mean, values[last], values[rows[:-2]])
    is_mean = _most_are(with_mean, Match.RIGHT, Match.TELLING)
    return [above_last, last] if is_mean else [above_last]


def _is_total(values: Array, is_term: Mask, rows: list[int]) -> bool:
    """Whether the first of these rows adds up all but them, closely and in most columns."""
    is_term = is_term.copy(order="F")
    is_term[rows] = False
    sums = values.sum(axis=0, where=is_term)
    adds_up = np.isclose(values[rows[0]], sums, rtol=UNLABELLED_ROUNDING, atol=0)
    has_terms = is_term.sum(axis=0) >= FEWEST_UNLABELLED_TERMS
    return bool((adds_up & has_terms).mean() > 1 / 2)
