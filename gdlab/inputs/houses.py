"""The house sales that come with the lab."""

from functools import cache

import numpy as np

from gdlab.inputs.arrays import Array
from gdlab.inputs.resources import bundled
from gdlab.wording.language import fault

HOUSES_CSV = bundled("data") / "houses.csv"
YEARS = (2009, 2010)


def load_house_data(year: int = 2009) -> tuple[Array, Array]:
    """The sales of 2009 or 2010 in Ames, Iowa.

    The columns of X are size (square feet), bedrooms, floors and age (years).
    y is the price in thousands of dollars.
    """
    if year not in YEARS:
        raise fault("inputs.year", year=repr(year))
    sales = _all_sales()
    sold = sales[:, 0] == year
    return sales[sold, 1:-1], sales[sold, -1]


def is_house_sales(X: Array, y: Array) -> tuple[bool, bool]:
    """Whether X, and whether y, are the lab's own, so that their units are known."""
    features, prices = zip(*map(load_house_data, YEARS), strict=True)
    own_features = any(np.array_equal(X, own) for own in features)
    return own_features, any(np.array_equal(y, own) for own in prices)


@cache
def _all_sales() -> Array:
    return np.loadtxt(HOUSES_CSV, delimiter=",", skiprows=1, encoding="utf-8")
