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
