"""On untidy tables, following each error's advice ends in the right numbers."""

import csv
import io
import json
import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from gdlab.wording.language import InputError
from tests.tables import load

GAPS = ["", "NA", "?", "未知"]
TYPOS = ["about 5", "#DIV/0!", "1O0"]
MOST_ERRORS = 6


def true_table(random):
    """Numbers with NaN for a gap, under names or years. The last column has few gaps."""
    rows, width = random.integers(12, 30), random.integers(3, 7)
    values = random.uniform(-200, 3000, (rows, width)).round(1)
    shares = [*random.choice([0, 0, 0.1, 0.6], width - 1), random.choice([0, 0.1])]
    is_gap = random.random((rows, width)) < shares
    is_gap[random.choice(rows, 4, replace=False)] = False
    values[is_gap] = np.nan
    names = range(2020, 2020 + width) if random.random() < 0.3 else "abcdef"[:width]
    return pd.DataFrame(values, columns=[str(name) for name in names])


def untidy_lines(truth, random):
    """The file's lines, each with the row of `truth` that it holds, or None."""
    delimiter, mark = [",.", ";,", "\t."][random.integers(3)]
    form = random.choice(["{:.1f}", "${:,.1f}"]) if mark == "." else "{:.1f}"
    typos = {(random.integers(len(truth)), random.choice(truth.columns)) for _ in range(2)}
    typos = typos if random.random() < 0.5 else set()

    def line(*cells):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerow(cells)
        return text.getvalue()

    def written(value):
        return random.choice(GAPS) if np.isnan(value) else form.format(value).replace(".", mark)

    def summary(label, values):
        return [(None, line("", label, *map(written, values)))]

    lines = [(None, line("A survey of shops"))] if random.random() < 0.5 else []
    lines.append((None, line("id", "shop", *truth.columns)))
    has_subtotals = random.random() < 0.4
    for name, group in truth.groupby(truth.index // 6):
        for row, values in group.iterrows():
            cells = [
                random.choice(TYPOS) if (row, c) in typos else written(values[c]) for c in truth
            ]
            lines.append((row, line(100 + row, random.choice(["Good", "Poor"]), *cells)))
        if has_subtotals:
            lines += summary(f"Area {name} total", group.sum())
    if random.random() < 0.5:
        lines += summary("Total", truth.sum()) + summary("Average", truth.mean())
    if random.random() < 0.5:
        lines.append((None, line("Source: made up", "2025")))
    return lines


def most_rows(truth, target, features):
    choices = (c for size in range(1, len(features) + 1) for c in combinations(features, size))
    return max(len(truth[[target, *choice]].dropna()) for choice in choices)


@pytest.mark.parametrize("seed", range(80))
def test_following_the_advice_ends_in_the_true_table(seed):
    random = np.random.default_rng(seed)
    truth = true_table(random)
    lines = untidy_lines(truth, random)
    target = features = table = None
    for _ in range(MOST_ERRORS):
        try:
            table = load("".join(text for _, text in lines), target, features)
            break
        except InputError as error:
            advice = str(error)
        assert features is None, "features that were offered must load"
        if offer := re.search(r'target=(".*?")', advice):
            target = json.loads(offer[1])
        elif offer := re.search(r"features=(.*)", advice):
            features = json.loads(offer[1])
        else:
            row, _ = lines.pop(int(re.search(r"Line (\d+).*delete the line", advice)[1]) - 1)
            truth = truth.drop(row)

    assert table.target_name == target == truth.columns[-1]
    others = list(truth.columns[:-1])
    assert table.feature_names == (features or others)
    expected = truth[[*table.feature_names, target]].dropna()
    assert np.array_equal(np.column_stack([table.X, table.y]), expected)
    if promise := re.search(r"columns allow, (\d+)", advice):
        assert int(promise[1]) == len(table.y) == most_rows(truth, target, others)
