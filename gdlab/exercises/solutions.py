"""The worked answers. `solution` shows these very functions, and `check` compares with them."""

import numpy as np

from gdlab.inputs.arrays import Array
from gdlab.inputs.houses import load_house_data
from gdlab.maths.model import compute_gradient


def my_cost(X: Array, y: Array, w: Array, b: float) -> float:
    errors = X @ w + b - y
    return np.sum(errors**2) / (2 * len(y))


def my_gradient(X: Array, y: Array, w: Array, b: float) -> tuple[float, Array]:
    errors = X @ w + b - y
    dj_db = np.sum(errors) / len(y)
    dj_dw = errors @ X / len(y)
    return dj_db, dj_dw


def my_descent(X: Array, y: Array, iterations: int, alpha: float) -> tuple[Array, float]:
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(iterations):
        dj_db, dj_dw = compute_gradient(X, y, w, b)
        w = w - alpha * dj_dw
        b = b - alpha * dj_db
    return w, b


def good_alpha() -> float:
    X_metric = load_house_data()[0] * [0.0929, 1, 1, 1]
    lam = np.mean(X_metric[:, 0] ** 2)
    estimated_limit = 2 / lam
    return estimated_limit / 2


def my_zscore(X: Array) -> tuple[Array, Array, Array]:
    mu = np.mean(X, axis=0)
    sigma = np.std(X, axis=0)
    return (X - mu) / sigma, mu, sigma


def my_predict(x: Array, w: Array, b: float, mu: Array, sigma: Array) -> float:
    x_norm = (x - mu) / sigma
    return float(x_norm @ w + b)


def my_unscale(w: Array, b: float, mu: Array, sigma: Array) -> tuple[Array, float]:
    w_raw = w / sigma
    b_raw = b - np.sum(w_raw * mu)
    return w_raw, b_raw
