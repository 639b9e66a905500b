"""Known wrong answers. A learner whose output matches one is told what that output shows."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from gdlab.exercises.solutions import my_cost, my_gradient, my_predict, my_unscale, my_zscore
from gdlab.inputs.arrays import Array

# Each key names a message in messages/mistakes.toml. Some mistakes have several forms.
Formulas = list[tuple[str, Callable[..., Any]]]
# A factor, worked out from X, may multiply the right formula or any wrong one.
Factor = Callable[[Array], float]
Factors = list[tuple[str, Factor]]


def _every_pair(X: Array, y: Array, w: Array, b: float) -> Array:
    """The (m, m) table that comes of subtracting shape (m,) from shape (m, 1)."""
    return (X @ w + b)[:, None] - y


def _one_feature(X: Array, y: Array, w: Array, b: float) -> Array:
    """The errors that `w * X[i] + b - y[i]` gives: one for each house and feature."""
    return w * X + b - y[:, None]


COST_FACTORS: Factors = [
    ("no_half", lambda X: 2),
    ("no_mean", len),
    ("no_half_or_mean", lambda X: 2 * len(X)),
    ("brackets_2m", lambda X: len(X) ** 2),
    ("divided_by_n", lambda X: len(X) / X.shape[1]),
    ("mean_twice", lambda X: 1 / len(X)),
    ("fixed_m", lambda X: len(X) / 345),
]

COST: Formulas = [
    ("one_feature", lambda *given: np.mean(_one_feature(*given) ** 2, axis=0) / 2),
    ("one_feature", lambda X, *rest: np.sum(_one_feature(X, *rest) ** 2) / (2 * len(X))),
    ("first_feature_only", lambda X, y, w, b: my_cost(X[:, :1], y, w[:1], b)),
    ("no_square", lambda X, y, w, b: np.mean((X @ w + b - y) * 2) / 2),
    ("no_square", lambda X, y, w, b: np.mean(X @ w + b - y) / 2),
    ("squared_sum", lambda X, y, w, b: np.sum(X @ w + b - y) ** 2 / (2 * len(y))),
    ("no_sum", lambda X, y, w, b: (X @ w + b - y) ** 2 / (2 * len(y))),
    ("no_bias", lambda X, y, w, b: my_cost(X, y, w, 0)),
    ("b_in_sum", lambda X, y, w, b: my_cost(X, y, w, len(w) * b)),
    ("brackets_error", lambda X, y, w, b: my_cost(X, y, w, -b)),
    ("first_row_only", lambda X, y, w, b: my_cost(X[:1], y[:1], w, b) / len(y)),
    ("last_row_only", lambda X, y, w, b: my_cost(X[-1:], y[-1:], w, b) / len(y)),
    ("first_row_skipped", lambda X, y, w, b: my_cost(X[1:], y[1:], w, b) * (1 - 1 / len(y))),
    ("broadcast", lambda X, *rest: np.sum(_every_pair(X, *rest) ** 2) / (2 * len(X))),
]


def _slopes_of(errors: Array, X: Array) -> tuple[float, Array]:
    return errors.sum() / len(X), X.T @ errors / len(X)


def _one_feature_slopes(X: Array, y: Array, w: Array, b: float) -> tuple[Array, Array]:
    errors = _one_feature(X, y, w, b)
    return errors.mean(axis=0), (errors * X).mean(axis=0)


def _gradient_times(for_b: float, for_w: float, *given: Any) -> tuple[float, Array]:
    dj_db, dj_dw = my_gradient(*given)
    return for_b * dj_db, for_w * dj_dw


def _slopes_of_one_house(row: int, X: Array, y: Array, w: Array, b: float) -> tuple[float, Array]:
    return _gradient_times(1 / len(y), 1 / len(y), X[[row]], y[[row]], w, b)


GRADIENT_FACTORS: Factors = [
    ("flipped_error", lambda X: -1),
    ("flipped_sum", lambda X: -len(X)),
    ("extra_two", lambda X: 2),
    ("extra_half", lambda X: 0.5),
    ("no_mean", len),
    ("mean_twice", lambda X: 1 / len(X)),
]

GRADIENT: Formulas = [
    ("one_feature", _one_feature_slopes),
    ("first_feature_only", lambda X, y, w, b: my_gradient(X[:, :1], y, w[:1], b)),
    ("squared_errors", lambda X, y, w, b: _slopes_of((X @ w + b - y) ** 2, X)),
    ("no_mean", lambda X, *rest: _gradient_times(1, len(X), X, *rest)),
    ("no_mean", lambda X, *rest: _gradient_times(len(X), 1, X, *rest)),
    ("no_bias", lambda X, y, w, b: my_gradient(X, y, w, 0)),
    ("b_in_sum", lambda X, y, w, b: my_gradient(X, y, w, len(w) * b)),
    ("first_row_only", partial(_slopes_of_one_house, 0)),
    ("last_row_only", partial(_slopes_of_one_house, -1)),
    ("merged_slopes", lambda *given: (my_gradient(*given)[0], my_gradient(*given)[1].sum())),
    ("merged_slopes", lambda *given: (my_gradient(*given)[0], my_gradient(*given)[1].mean())),
    ("broadcast", lambda X, *rest: _slopes_of(_every_pair(X, *rest), X)),
    ("broadcast", lambda X, *rest: _slopes_of(_every_pair(X, *rest).T, X)),
]


def _descent(
    X: Array, y: Array, iterations: int, alpha: float, turns: tuple[str, ...] = ("wb",)
) -> tuple[Array, float]:
    """Each turn takes a fresh gradient and moves the parameters that it names."""
    w, b = np.zeros(X.shape[1]), 0.0
    for turn in turns * iterations:
        dj_db, dj_dw = my_gradient(X, y, w, b)
        w, b = w - alpha * dj_dw * ("w" in turn), b - alpha * dj_db * ("b" in turn)
    return w, b


DESCENT: Formulas = [
    ("uphill", lambda X, y, steps, alpha: _descent(X, y, steps, -alpha)),
    ("no_mean", lambda X, y, steps, alpha: _descent(X, y, steps, alpha * len(y))),
    ("mean_twice", lambda X, y, steps, alpha: _descent(X, y, steps, alpha / len(y))),
    ("no_alpha", lambda X, y, steps, alpha: _descent(X, y, steps, 1.0)),
    ("no_steps", lambda X, y, steps, alpha: _descent(X, y, 0, alpha)),
    ("one_step", lambda X, y, steps, alpha: _descent(X, y, 1, alpha)),
    ("stale_gradient", lambda X, y, steps, alpha: _descent(X, y, 1, alpha * steps)),
    ("step_short", lambda X, y, steps, alpha: _descent(X, y, steps - 1, alpha)),
    ("step_over", lambda X, y, steps, alpha: _descent(X, y, steps + 1, alpha)),
    ("one_after_other", partial(_descent, turns=("w", "b"))),
    ("one_after_other", partial(_descent, turns=("b", "w"))),
    ("b_not_updated", partial(_descent, turns=("w",))),
]


def _standardised(X: Array, mu: Any, sigma: Any) -> tuple[Array, Any, Any]:
    return (X - mu) / sigma, mu, sigma


ZSCORE: Formulas = [
    ("no_axis", lambda X: _standardised(X, X.mean(), X.std())),
    ("no_axis", lambda X: _standardised(X, X.mean(0), X.std())),
    ("no_axis", lambda X: _standardised(X, X.mean(), X.std(0))),
    ("wrong_axis", lambda X: _standardised(X, X.mean(1)[:, None], X.std(1)[:, None])),
    ("variance", lambda X: _standardised(X, X.mean(0), X.var(0))),
    ("variance", lambda X: (*my_zscore(X)[:2], X.var(0))),
    ("half_variance", lambda X: _standardised(X, X.mean(0), X.var(0) / 2)),
    ("last_column_only", lambda X: (my_zscore(X)[0], X[:, -1].mean(), X[:, -1].std())),
    ("ddof", lambda X: _standardised(X, X.mean(0), X.std(0, ddof=1))),
    ("range_for_sigma", lambda X: _standardised(X, X.mean(0), np.ptp(X, axis=0))),
    ("brackets_zscore", lambda X: (X - X.mean(0) / X.std(0), X.mean(0), X.std(0))),
    ("not_centred", lambda X: (X / X.std(0), X.mean(0), X.std(0))),
    ("flipped_zscore", lambda X: (-my_zscore(X)[0], X.mean(0), X.std(0))),
]

PREDICT: Formulas = [
    ("unscaled_house", lambda x, w, b, mu, sigma: x @ w + b),
    ("refitted", lambda x, w, b, mu, sigma: my_predict(x, w, b, x.mean(), x.std())),
    ("refitted", lambda x, w, b, mu, sigma: my_predict(x, w, b, x.mean(), sigma)),
    ("refitted", lambda x, w, b, mu, sigma: my_predict(x, w, b, mu, x.std())),
    ("brackets_zscore", lambda x, w, b, mu, sigma: (x - mu / sigma) @ w + b),
    ("not_centred", lambda x, w, b, mu, sigma: x / sigma @ w + b),
    ("flipped_zscore", lambda x, w, b, mu, sigma: my_predict(mu, w, b, x, sigma)),
    ("no_bias", lambda x, w, b, mu, sigma: my_predict(x, w, 0, mu, sigma)),
    ("no_dot", lambda x, w, b, mu, sigma: (x - mu) / sigma * w + b),
    ("brackets_dot", lambda x, w, b, mu, sigma: w @ (x - mu) / sigma + b),
    ("b_in_sum", lambda x, w, b, mu, sigma: my_predict(x, w, len(x) * b, mu, sigma)),
    ("in_dollars", lambda *given: my_predict(*given) * 1000),
    ("in_dollars", lambda *given: my_predict(*given) / 1000),
]

UNSCALE: Formulas = [
    ("times_sigma", lambda w, b, mu, sigma: my_unscale(w, b, mu, 1 / sigma)),
    ("times_sigma", lambda w, b, mu, sigma: (w * sigma, my_unscale(w, b, mu, sigma)[1])),
    ("times_sigma", lambda w, b, mu, sigma: (w * sigma, b)),
    ("b_unchanged", lambda w, b, mu, sigma: (w / sigma, b)),
    ("b_sign", lambda w, b, mu, sigma: my_unscale(w, b, -mu, sigma)),
    ("b_sigma_twice", lambda w, b, mu, sigma: my_unscale(w, b, mu / sigma, sigma)),
    ("b_without_sigma", lambda w, b, mu, sigma: (w / sigma, b - w @ mu)),
    ("b_in_sum", lambda w, b, mu, sigma: my_unscale(w, len(w) * b, mu, sigma)),
    ("brackets_dot", lambda w, b, mu, sigma: (w / sigma, b - w @ mu / sigma)),
    ("b_not_summed", lambda w, b, mu, sigma: (w / sigma, b - w * mu / sigma)),
]
