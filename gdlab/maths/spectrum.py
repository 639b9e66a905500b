"""The eigenvalues and eigenvectors of the cost's Hessian, accurate at any scale.

For the cost |A @ p - t|² / 2 the Hessian is A.T @ A. Its eigenvalues λ are the squared
singular values of A, and its eigenvectors are A's right singular vectors.
"""

from dataclasses import dataclass

import numpy as np

from gdlab.inputs.arrays import Array

ROUNDING = 1e-13  # a relative difference below this is noise
TRUSTED = 1e-6  # one SVD gives singular values to ten digits down to this share of the largest


@dataclass(frozen=True, eq=False)
class Spectrum:
    """Steepest first, and without the directions in which the cost is flat."""

    eigenvalues: Array
    eigenvectors: Array  # one to a row
    minimum: Array  # the coordinates of the best parameters along them
    min_cost: float


def spectrum_of(A: Array, t: Array) -> Spectrum:
    longest_first = np.argsort(-np.linalg.norm(A, axis=0))
    Q, R = _independent_qr(A[:, longest_first])
    square, merged = _merge_repeats(R)
    U, singular_values, V = _graded_svd(square)
    residual = t - Q @ (Q.T @ t)
    is_exact_fit = residual @ residual <= ROUNDING**2 * (t @ t)
    return Spectrum(
        eigenvalues=singular_values**2,
        eigenvectors=(V @ merged)[:, np.argsort(longest_first)],
        minimum=t @ Q @ U / singular_values,
        min_cost=0.0 if is_exact_fit else float(residual @ residual) / 2,
    )


def _independent_qr(A: Array) -> tuple[Array, Array]:
    """Gram-Schmidt, in which a column that only repeats earlier ones adds no row to R.

    Each column is judged by its own length, so one in tiny units is not taken for a repeat.
    """
    Q, R, rank = np.zeros((A.shape[1], len(A))), np.zeros((A.shape[1], A.shape[1])), 0
    for j, column in enumerate(A.T):
        basis = Q[:rank]
        R[:rank, j] = basis @ column
        new = column - R[:rank, j] @ basis
        new -= basis @ new @ basis  # a second time, for what rounding left
        if (length := np.sqrt(new @ new)) > ROUNDING * np.sqrt(column @ column):
            Q[rank], R[rank, j] = new / length, length
            rank += 1
    return Q[:rank].T, R[:rank]


def _merge_repeats(R: Array) -> tuple[Array, Array]:
    """R as square @ merged. The rows of `merged` are orthonormal, and tie repeats together."""
    if len(R) in (0, R.shape[1]):
        return R, np.eye(R.shape[1])
    independent = (R != 0).argmax(axis=1)
    shares = np.linalg.solve(R[:, independent], R)
    # With these columns first, QR leaves alone the features that have no repeat.
    order = np.append(independent, np.setdiff1d(range(R.shape[1]), independent))
    merged, triangle = np.linalg.qr(shares.T[order])
    return R[:, independent] @ triangle.T, merged.T[:, np.argsort(order)]


def _graded_svd(A: Array) -> tuple[Array, Array, Array]:
    """An SVD in which the singular values too small to trust are worked out again."""
    U, S, V = np.linalg.svd(A, full_matrices=False)
    done = 0
    while len(S) and (done := done + int((S[done:] >= TRUSTED * S[done]).sum())) < len(S):
        for _ in range(3):  # each pass removes 16 digits of what leaks in from the steep directions
            V[done:] -= (V[done:] @ A.T @ U[:, :done] / S[:done]) @ V[:done]
        rest = A @ V[done:].T
        rest -= U[:, :done] @ (U[:, :done].T @ rest)
        U[:, done:], S[done:], rotation = np.linalg.svd(rest, full_matrices=False)
        V[done:] = rotation @ V[done:]
    return U, S, V
