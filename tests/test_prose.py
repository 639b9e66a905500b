"""Each number in the prose is a rounding of one that is computed.

It must be in the code or the output of its own section, which nbval keeps true,
or among the few that `computed_for` works out for its cell.
"""

import re
from decimal import Decimal

import numpy as np
import pytest

import lab_utils_multi as lab
from tests.test_notebooks import ALL, read

NUMBER = re.compile(r"(?<![A-Za-z\d.,])(\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?)\s?(million|万)?")
MULTIPLES = {"": 1, "million": 10**6, "万": 10**4}
# Dates and reading times, which nothing computes; also small counts and exponents.
NOT_RESULTS = {2009, 2011, 45, *range(11)}


def computed_for(cell_id):
    X, y = lab.load_house_data()
    raw, scaled = lab.cost_surface(X, y), lab.cost_surface(lab.zscore_normalize_features(X)[0], y)
    steps = [raw.steps_to_converge(9e-7), scaled.steps_to_converge(0.1)]
    early = np.arange(1, 1000)
    overtakes = early[raw.cost_after(early, 9e-7) < raw.cost_after(early, 1e-7)][0]
    w, b, _ = lab.run_gradient_descent(X, y, 10**4, 9e-7, tol=1e-3, verbose=False)
    house = np.array([1200, 3, 1, 40])
    return {
        "title": steps,
        "takeaways": steps,
        "why": [len(y)],
        "before-features": [1000 * y[0]],
        "before-model": [abs(np.corrcoef(column, y)[0, 1]) for column in X.T],
        "limit": [9e-7, 9.9e-7, 0.01],  # 0.01 is quoted as the rate of lectures
        "limit-exact": [0.01],
        "slider": [raw.alpha_limit / 2],
        "before-choosing": [round(overtakes, -1)],
        "before-puzzle": [1000 * (house @ (raw.w - w) + raw.b - b), raw.b],
        "explore-prediction": [318709, 99, 600],  # see test_descent and test_explorers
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
            cell.source = cell.source.replace("cost of 571", "cost of 575")
    assert unsupported(notebook) == [("early-price", 575)]


def test_the_long_run_ratio(houses):
    surface = lab.cost_surface(*houses)
    assert round(surface.steps_to_converge(1e-7) / surface.steps_to_converge(9e-7)) == 9
