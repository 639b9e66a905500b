"""Compare a learner's values with the right ones, and write them as plain numbers."""

from typing import Any

import numpy as np

from gdlab.inputs.arrays import Array
from gdlab.wording.language import say

MOST_ITEMS = 6


def numbers_in(value: Any) -> Array | None:
    """The value as an array, if it is made of real numbers. Text is not."""
    try:
        array = np.asarray(value)
        if array.dtype == object and not any(isinstance(v, str | None) for v in array.flat):
            array = array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None
    return array.astype(float) if array.dtype.kind in "iuf" else None


def same(actual: Any, expected: Any) -> bool:
    """Equal but for rounding, and for leading axes of length 1, which harm nothing."""
    if (numbers := numbers_in(actual)) is None:
        return False
    numbers, expected = np.atleast_2d(numbers, expected)
    return numbers.shape == expected.shape and np.allclose(numbers, expected, rtol=1e-5)


def show(value: Any, depth: int = 3) -> str:
    if isinstance(value, np.generic) or hasattr(value, "__array__") and not callable(value):
        value = np.asarray(value).tolist()
    if isinstance(value, dict):
        items = [f"{show(key, 0)}: {show(item, 0)}" for key, item in value.items()]
        return "{" + ", ".join(items[:MOST_ITEMS]) + "}"
    if isinstance(value, list | tuple | set):
        items = [show(item, depth - 1) for item in list(value)[: MOST_ITEMS if depth else 0]]
        opening, closing = (
            "[]" if isinstance(value, list) else "()" if isinstance(value, tuple) else "{}"
        )
        return opening + ", ".join(items + ["…"] * (len(value) > len(items))) + closing
    if isinstance(value, int) and value.bit_length() > 200:
        return "…"
    if isinstance(value, float):
        return f"{value:.7g}"
    return "..." if value is ... else f"{getattr(value, '__name__', None) or repr(value):.80}"


def describe(code: str, value: Any) -> str:
    """An array's shape, or anything else's value."""
    if isinstance(value, np.ndarray) and value.ndim:
        return say("crashes.has_shape", code=code, shape=value.shape)
    if isinstance(value, list):
        return say("crashes.is_list", code=code, value=show(value))
    whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e7
    return say("crashes.has_value", code=code, value=show(value) + ".0" * whole)
