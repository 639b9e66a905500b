"""The cost of the linear model X @ w + b, and its gradient."""

import numpy as np
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_bias, as_data, as_per_feature


def compute_cost(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: ArrayLike) -> float:
    """J: half the mean squared error of the predictions."""
    X, y = as_data(X, y)
    errors = _errors(X, y, w, b)
    return float(errors @ errors) / (2 * len(y))


def compute_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: ArrayLike) -> tuple[float, Array]:
    """The slopes of the cost, in the order dj_db, dj_dw."""
    X, y = as_data(X, y)
    errors = _errors(X, y, w, b)
    return float(np.mean(errors)), errors @ X / len(y)


def _errors(X: Array, y: Array, w: ArrayLike, b: ArrayLike) -> Array:
    return X @ as_per_feature(w, "w", X.shape[1]) + as_bias(b) - y
