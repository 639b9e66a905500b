"""The cost of the linear model X @ w + b, and its gradient."""

import numpy as np
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_model


def compute_cost(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: ArrayLike) -> float:
    """J: half the mean squared error of the predictions."""
    X, y, w, b = as_model(X, y, w, b)
    errors = X @ w + b - y
    return float(np.sum(errors**2)) / (2 * len(y))


def compute_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: ArrayLike) -> tuple[float, Array]:
    """The slopes of the cost, in the order dj_db, dj_dw."""
    X, y, w, b = as_model(X, y, w, b)
    errors = X @ w + b - y
    dj_db = float(np.mean(errors))
    dj_dw = errors @ X / len(y)
    return dj_db, dj_dw
