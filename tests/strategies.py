"""Seeded random problems for the property tests."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


@st.composite
def problems(draw, fewest_rows=1):
    """Data with columns of mixed sizes; some has a duplicate column or too few rows."""
    rows, features = draw(st.integers(fewest_rows, 30)), draw(st.integers(1, 6))
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    X = (random.normal(size=(rows, features)) + 1) * 10 ** random.uniform(-1, 2, features)
    if draw(st.booleans()):
        X = np.column_stack([X, X[:, 0]])
    return X, 10 * random.normal(size=rows) + 5


def wild_table(seed):
    """Columns of every kind that people bring, over sixty orders of magnitude."""
    random = np.random.default_rng(seed)
    rows = random.choice([2, 3, 10, 40])
    x = random.normal(size=rows)
    kinds = [
        lambda: random.normal(size=rows) * 10 ** random.uniform(-30, 30),
        lambda: 1.7e9 + random.integers(0, 10 ** random.integers(1, 9), rows),  # timestamps
        lambda: 20240100.0 + random.integers(1, 29, rows),  # dates
        lambda: np.exp(random.normal(24, 3, rows)),  # skewed
        lambda: (1000 + 300 * x) ** random.integers(1, 5),  # powers, and repeats
        lambda: random.integers(0, 2, rows) * 1.0,
        lambda: np.full(rows, random.choice([0, 0.1, 2024])),
    ]
    table = np.column_stack([kinds[k]() for k in random.integers(0, 7, random.integers(2, 9))])
    return table[:, :-1], table[:, -1]
