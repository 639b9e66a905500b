"""Turn what a learner passes into float arrays and numbers, or say what is wrong."""

import math
import sys
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdlab.wording.formatting import number
from gdlab.wording.language import InputError, fault, say

Array = NDArray[np.float64]

MAX_FEATURES = 200
MAX_ITERATIONS = 10**8
MAX_MAGNITUDE = 1e100  # leaves room to square and add without overflow


def as_array(values: ArrayLike, name: str, largest: float = MAX_MAGNITUDE) -> Array:
    """Finite floats. This may be the caller's own array, so never write to it."""
    try:
        given = np.asarray(values)
    except ValueError:
        raise fault("inputs.ragged", name=name) from None
    if given.size == 0:
        raise fault("inputs.empty", name=name)
    if given.dtype.kind not in "biuf":
        _refuse_text(np.asarray(values, dtype=object) if given.dtype.kind == "U" else given, name)
    array = given.astype(float, copy=False)
    if not -largest <= array.min() <= array.max() <= largest:
        index = tuple(np.argwhere(~(np.abs(array) <= largest))[0])
        facts = {"place": _place(name, index), "value": array[index]}
        if not np.isfinite(array[index]):
            raise fault("inputs.not_finite", **facts)
        column = array[:, index[1]] if array.ndim == 2 else array
        raise fault("inputs.too_large", limit=number(largest), factor=_unit_for(column), **facts)
    return array


def _unit_for(column: Array) -> str:
    """The power of ten that brings the largest value to between 1 and 10."""
    peak = np.abs(column[np.isfinite(column)]).max()
    return f"1e{math.floor(math.log10(peak))}"


def _refuse_text(cells: NDArray[Any], name: str) -> None:
    if cells.dtype == object and all(map(_is_numeric, set(map(type, cells.flat)))):
        return
    for index, cell in np.ndenumerate(cells):
        if not _is_numeric(type(cell)):
            raise fault("inputs.text", place=_place(name, index), value=f"{cell!r:.40}")


def _is_numeric(kind: type) -> bool:
    return issubclass(kind, (Real, np.bool_, Decimal))


def _place(name: str, index: tuple[int, ...]) -> str:
    if len(index) == 2:
        return say("inputs.cell", name=name, row=index[0], column=index[1])
    return say("inputs.row", name=name, row=index[0]) if index else name


def as_column(values: ArrayLike, name: str, largest: float = MAX_MAGNITUDE) -> Array:
    """A 1-D array, from shape (), (k,), (k, 1) or (1, k)."""
    array = as_array(values, name, largest)
    if array.squeeze().ndim > 1:
        raise fault("inputs.one_column", name=name, shape=array.shape)
    return array.reshape(-1)


def as_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X as (m, n) and y as (m,)."""
    features, targets = as_array(X, "X"), as_column(y, "y")
    if features.ndim == 1:
        features = features[:, None]
    if features.ndim == 2 and len(features) != len(targets):
        key = "inputs.transposed" if features.shape[1] == len(targets) else "inputs.lengths"
        raise fault(key, shape=features.shape, rows=len(features), values=len(targets))
    return _as_table(features), targets


def as_scalable(X: ArrayLike) -> Array:
    """X as (m, n), with enough rows to have a spread."""
    features = as_array(X, "X")
    if features.ndim == 1:
        raise fault("inputs.scale_flat")
    if len(_as_table(features)) == 1:
        raise fault("inputs.scale_one_row")
    return features


def _as_table(features: Array) -> Array:
    if features.ndim != 2:
        raise fault("inputs.not_a_table", shape=features.shape)
    check_feature_count(features.shape[1])
    return features


def check_feature_count(count: int) -> None:
    if count > MAX_FEATURES:
        raise fault("inputs.too_many_features", count=count, limit=MAX_FEATURES)


def as_per_feature(values: ArrayLike, name: str, features: int) -> Array:
    # The weights of a run that diverged may be far larger than any data.
    array = as_column(values, name, largest=sys.float_info.max)
    if len(array) != features:
        raise fault("inputs.per_feature", name=name, count=len(array), features=features)
    return array


def as_bias(b: ArrayLike) -> float:
    array = as_array(b, "b", largest=sys.float_info.max)
    if array.size != 1:
        raise fault("inputs.bias", count=array.size)
    return array.item()


def as_model(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: ArrayLike
) -> tuple[Array, Array, Array, float]:
    X, y = as_data(X, y)
    return X, y, as_per_feature(w, "w", X.shape[1]), as_bias(b)


def as_parameters(pair: Any, features: int, otherwise: str) -> Array:
    """[*w, b] from (w, b). `otherwise` is the message for anything that is not such a pair."""
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise fault(otherwise)
    try:
        return np.append(as_per_feature(pair[0], "w", features), as_bias(pair[1]))
    except InputError as error:
        raise InputError(f"{error} {say(otherwise)}") from None


def as_positive(value: Any, name: str) -> float:
    if not (_is_number(value) and 0 < value < math.inf):
        raise fault("inputs.positive", name=name, value=f"{value!r:.40}")
    return float(value)


def as_iterations(iterations: Any, alpha: Any) -> int:
    if not _is_count(iterations):
        swapped = (
            _is_number(iterations)
            and 0 < iterations < math.inf
            and (_is_count(alpha) and alpha > iterations)
        )
        key = "inputs.swapped" if swapped else "inputs.iterations"
        raise fault(key, iterations=f"{iterations!r:.40}", alpha=alpha)
    if iterations > MAX_ITERATIONS:
        raise fault("inputs.too_many_iterations", limit=number(MAX_ITERATIONS))
    return int(iterations)


def as_steps(steps: ArrayLike) -> Array:
    """One step count or many, with no upper limit: these are forecast, not run."""
    counts = as_array(steps, "steps")
    if (counts < 0).any() or (counts % 1).any():
        raise fault("inputs.steps")
    return counts


def _is_number(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        value = value[()]
    return isinstance(value, Real) and not isinstance(value, bool)


def _is_count(value: Any) -> bool:
    return _is_number(value) and 0 <= value < math.inf and value % 1 == 0
