"""Three ways to scale features. Each gives X_norm = (X - offset) / scale."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_bias, as_column, as_per_feature, as_scalable
from gdlab.wording.language import fault

Scaled = tuple[Array, Array, Array]


def max_scale_features(X: ArrayLike) -> Scaled:
    """Divide each column by its largest absolute value. Gives X_norm, offset, scale."""
    X = _columns(X)
    largest = np.abs(X).max(axis=0)
    scale = np.where(largest > 0, largest, 1.0)
    return X / scale, np.zeros_like(scale), scale


def mean_normalize_features(X: ArrayLike) -> Scaled:
    """Subtract each column's mean and divide by its range. Gives X_norm, mu, range."""
    X = _columns(X)
    return _centre_and_divide(X, np.ptp(X, axis=0))


def zscore_normalize_features(X: ArrayLike) -> Scaled:
    """Subtract each column's mean and divide by its σ. Gives X_norm, mu, sigma."""
    X = _columns(X)
    return _centre_and_divide(X, X.std(axis=0))


# The three scalers, and for comparison no scaling and each half of a z-score.
VERSIONS: dict[str, Callable[[Array], Array]] = {
    "none": lambda X: X,
    "centred": lambda X: X - zscore_normalize_features(X)[1],
    "divided": lambda X: X / zscore_normalize_features(X)[2],
    "max": lambda X: max_scale_features(X)[0],
    "mean": lambda X: mean_normalize_features(X)[0],
    "z-score": lambda X: zscore_normalize_features(X)[0],
}


def unscale_weights(
    w: ArrayLike, b: ArrayLike, offset: ArrayLike, scale: ArrayLike
) -> tuple[Array, float]:
    """The w, b that predict from raw features what the given ones do from scaled."""
    scale = as_column(scale, "scale")
    if (scale <= 0).any():
        raise fault("inputs.zero_scale")
    w_raw = as_per_feature(w, "w", len(scale)) / scale
    return w_raw, as_bias(b) - float(w_raw @ as_per_feature(offset, "offset", len(scale)))


def _columns(X: ArrayLike) -> Array:
    # With each column stored in one piece, its statistics are faster and more accurate.
    return np.asfortranarray(as_scalable(X))


def _centre_and_divide(X: Array, spread: Array) -> Scaled:
    mean = X.mean(axis=0)
    # Rounding gives a constant column such as [0.1, 0.1, 0.1] a spread just above 0.
    constant = spread <= 8 * np.spacing(np.abs(mean))
    offset = np.where(constant, X[0], mean)
    scale = np.where(constant, 1.0, spread)
    X_norm = (X - offset) / scale
    X_norm[:, constant] = 0.0
    return X_norm, offset, scale
