"""The best model on z-scored features, and whether a new row is like those it saw."""

import numpy as np

from gdlab.inputs.arrays import Array
from gdlab.maths.scaling import zscore_normalize_features
from gdlab.maths.surface import surface_of

REPEAT = 0.999  # two features correlated more strongly than this say the same thing


class FittedModel:
    def __init__(self, X: Array, y: Array) -> None:
        X_norm, self.mu, self.sigma = zscore_normalize_features(X)
        surface = surface_of(X_norm, y)
        self.w, self.b = surface.w, surface.b
        self.lowest, self.highest = X.min(axis=0), X.max(axis=0)

        correlations = X_norm.T @ X_norm / len(y)
        self.constant: list[int] = np.flatnonzero(correlations.diagonal() == 0).tolist()
        self.repeats: list[list[int]] = np.argwhere(np.triu(abs(correlations) > REPEAT, 1)).tolist()
        # The small ridge makes a direction in which the data never varies count as far.
        self._precision = np.linalg.inv(correlations + 1e-6 * np.eye(X.shape[1]))
        self._most_unusual = self._unusualness(X_norm).max()

    def by_influence(self) -> list[int]:
        """The features, starting with the one whose σ moves the prediction most."""
        return sorted(range(len(self.w)), key=lambda j: (j in self.constant, -abs(self.w[j])))

    def typical_row(self, X: Array) -> Array:
        """The row of X that is nearest to the medians."""
        distances = (np.abs(X - np.median(X, axis=0)) / self.sigma).sum(axis=1)
        return np.array(X[distances.argmin()])

    def scaled(self, x: Array) -> Array:
        return (x - self.mu) / self.sigma

    def out_of_range(self, x: Array) -> list[int]:
        """The features whose value is beyond every training row's."""
        return np.flatnonzero((x < self.lowest) | (x > self.highest)).tolist()

    def is_odd_mix(self, x: Array) -> bool:
        """Whether the values, taken together, are more unusual than any training row's."""
        return bool(self._unusualness(self.scaled(x)) > self._most_unusual * (1 + 1e-6) + 1e-9)

    def _unusualness(self, X_norm: Array) -> Array:
        """The squared Mahalanobis distance from the average row."""
        distances: Array = np.einsum("...i,...i", X_norm @ self._precision, X_norm)
        return distances
