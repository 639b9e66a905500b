"""Each number in the prose is a rounding of one that is computed.

It must be in the code or the output of its own section, which nbval keeps true,
or among the few that `computed_for` works out for its cell.
"""

import re
from decimal import Decimal

import numpy as np
import pytest

import lab_utils_multi as lab
from gdlab.maths.training import REAL_STEPS
from tests.test_notebooks import ALL, read

NUMBER = re.compile(r"(?<![A-Za-z\d.,])(\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?)\s?(million|万)?")
MULTIPLES = {"": 1, "million": 10**6, "万": 10**4}
# Dates and reading times, which nothing computes; also small counts and exponents.
NOT_RESULTS = {2009, 2011, 45, *range(11)}


def computed_for(cell_id):
    X, y = lab.load_house_data()
    raw, scaled = lab.cost_surface(X, y), lab.cost_surface(lab.zscore_normalize_features(X)[0], y)
    steps = [raw.steps_to_converge(9e-7), scaled.steps_to_converge(0.1)]
    w, b, _ = lab.run_gradient_descent(X, y, 10**4, 9e-7, tol=1e-3, verbose=False)
    misses = [1000 * np.sqrt(np.mean((X @ w + b - y) ** 2)), 1000 * np.sqrt(2 * raw.min_cost)]
    after_ten = [raw.cost_after(10, alpha) for alpha in (9.9e-7, 9e-7, 1e-7)]
    dj_db, dj_dw = lab.compute_gradient(X, y, np.zeros(4), 0)
    typo = np.append(100 * X[0, 0], X[1:, 0])
    # What is said of steps 100 and 10,000, and of 600 square feet, is in test_explorers.
    return {
        "title": steps,
        "why": [len(y)],
        "before-features": [1000 * y[0]],
        "model": [1000 * 0.08],
        "before-zigzag": after_ten,
        "too-small": after_ten,
        "before-limit": after_ten,
        "limit": [9e-7, 9.9e-7, 0.01],  # 0.01 is quoted as the rate of tutorials
        "slider": [0.01],
        "before-puzzle": misses,
        "long-run": [*steps, REAL_STEPS, 100, 10_000],
        "takeaways": [*steps, dj_dw[0] / dj_db],
        "outlier": [100, np.ptp(typo[1:]) / typo.std()],
        "race": [100],
        "contours": [*steps, 100],
        "data": [1 / 0.0929],  # square feet in a square metre
        "best": [raw.min_cost],
        "scaled-slopes": steps,
        "forget": [600],
        "explore-prediction": [318709, 99],  # for the course's, see test_descent
    }.get(cell_id, [])


def quoted(text):
    for digits, word in NUMBER.findall(text):
        yield (Decimal(digits.replace(",", "")) * MULTIPLES[word]).normalize()


def is_rounding(said, value):
    """Equal to the digits given, and to two at least, so that 600 does not pass for 571."""
    last_place = min(said.as_tuple().exponent, said.adjusted() - 1)
    return abs(Decimal(float(value)) - said) <= Decimal("0.5").scaleb(last_place)


def unsupported(notebook):
    sections, evidence = [], [[]]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            printed = "".join(output.get("text", "") for output in cell.outputs)
            evidence[-1] += quoted(f"{cell.source.replace('_000', '000')}\n{printed}")
            continue
        if cell.source.startswith("## "):
            evidence.append([])
        sections.append((cell.id, cell.source, evidence[-1]))
    return [
        (cell_id, float(said))
        for cell_id, text, shown in sections
        for said in quoted(re.sub(r"\]\(.*?\)", "", text))
        if said not in NOT_RESULTS
        and not any(is_rounding(said, value) for value in shown)
        and not any(is_rounding(said, value) for value in computed_for(cell_id))
    ]


@pytest.mark.parametrize("name", ALL)
def test_numbers_in_prose_are_computed(name):
    assert unsupported(read(name)) == []


def test_a_changed_number_in_prose_is_caught():
    notebook = read(ALL[0])
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace("climbs to 153,123", "climbs to 153,321")
    assert unsupported(notebook) == [("before-zigzag", 153321)]


def test_after_mean_normalisation_the_weights_lag_behind_b(houses):
    X, y = lab.mean_normalize_features(houses[0])[0], houses[1]
    best = np.linalg.lstsq(np.column_stack([X, np.ones(len(y))]), y)[0]
    w, b, _ = lab.run_gradient_descent(X, y, 3, 1.0, verbose=False)
    assert b == pytest.approx(best[-1]) and (abs(w - best[:-1]) > abs(best[:-1]) / 2).all()
