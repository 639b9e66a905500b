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


def house_column(values: Array) -> int | None:
    """Which of size, bedrooms, floors, age and price these are, if they are the lab's own."""
    sales = _all_sales()
    for year in YEARS:
        columns = sales[sales[:, 0] == year, 1:].T
        if columns.shape[1] == len(values) and (same := (columns == values).all(axis=1)).any():
            return int(same.argmax())
    return None


@cache
def _all_sales() -> Array:
    return np.loadtxt(HOUSES_CSV, delimiter=",", skiprows=1, encoding="utf-8")
