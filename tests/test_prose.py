"""Each number in the prose is a rounding of one that is computed.

It must be in the code or the output of its own section, which nbval keeps true,
or among the few that `computed_for` works out for its cell.
"""

import re
from decimal import Decimal

import numpy as np
import pytest

import lab_utils_multi as lab
from gdlab.plots.contours import PATH_STEPS
from tests.test_notebooks import ALL, read

NUMBER = re.compile(r"(?<![A-Za-z\d.,])(\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?)\s?(million|万|亿)?")
MULTIPLES = {"": 1, "million": 10**6, "万": 10**4, "亿": 10**8}
# Dates and reading times, which nothing computes; also small counts and exponents.
NOT_RESULTS = {2009, 2010, 2011, 45, *range(11)}


def computed_for(cell_id):
    X, y = lab.load_house_data()
    raw, scaled = lab.cost_surface(X, y), lab.cost_surface(lab.zscore_normalize_features(X)[0], y)
    steps = [surface.steps_to_converge(surface.alpha_limit / 2) for surface in (raw, scaled)]
    (w,), (squares,), *_ = np.linalg.lstsq(X[:, :1], y)
    minima = [squares / (2 * len(y)), raw.min_cost]
    typo = np.append(100 * X[0, 0], X[1:, 0])
    valley = np.linalg.cond(X[:, :2]), np.linalg.cond(lab.zscore_normalize_features(X[:, :2])[0])
    # The claims about 100,000 and the two prices have tests of their own.
    return {
        "title": steps,
        "cost": [w, 1000 * w, 1 / 0.0929],  # the last is square feet in a square metre
        "limit": [0.01],  # quoted as the rate of tutorials
        "data": [len(y)],
        "too-small": [raw.cost_after(10, alpha) for alpha in (9e-7, 1e-7)],
        "stall": minima,
        "rules": minima,
        "takeaways": steps,
        "race": [len(y), 100],
        "bowls": steps,
        "zscore": [100, np.ptp(typo[1:]) / typo.std()],
        "ranking": [100_000],
        "explore-scaling": [PATH_STEPS],
        "before-and-after": [*valley],
        "too-large": minima,
        "slider": [*minima, raw.cost_after(10, raw.alpha_limit / 2)],
        "elsewhere": [1200, 40, 148_925, 318_709],
    }.get(cell_id, [])


def quoted(text):
    for digits, word in NUMBER.findall(text):
        yield (Decimal(digits.replace(",", "")) * MULTIPLES[word]).normalize()


def is_rounding(said, value):
    """Equal to the digits given, and to two at least, so that 600 does not pass for 571."""
    last_place = min(said.as_tuple().exponent, said.adjusted() - 1)
    return abs(Decimal(float(value)) - said) <= Decimal("0.5").scaleb(last_place)


def shown_text(output):
    forms = output.get("data", {})
    return (
        forms["text/plain"] if "<table>" in forms.get("text/html", "") else output.get("text", "")
    )


def unsupported(notebook):
    sections, evidence = [], [[]]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            printed = "".join(map(shown_text, cell.outputs))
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
            cell.source = cell.source.replace("Far below, at 738", "Far below, at 783")
    assert unsupported(notebook) == [("too-small", 783)]
