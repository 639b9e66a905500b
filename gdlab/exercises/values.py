"""Compare a learner's values with the right ones, and put them into words."""

import inspect
import reprlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array
from gdlab.wording.language import say

MOST_ITEMS = 7
Sizes = dict[int, str]  # what a length stands for, as in {5: "house", 2: "feature"}


def numbers_in(value: Any) -> Array | None:
    """The value as an array, if it is made of real numbers. Text is not."""
    try:
        array = np.asarray(value)
        if array.dtype == object and not any(isinstance(v, str | None) for v in array.flat):
            array = array.astype(float)
    except Exception:
        return None
    return array.astype(float) if array.dtype.kind in "iuf" else None


def same(actual: Any, expected: Any, margin: ArrayLike = 1e-8) -> bool:
    """Equal but for rounding, and for leading axes of length 1, which harm nothing."""
    if (numbers := numbers_in(actual)) is None:
        return False
    numbers, expected = np.atleast_2d(numbers, expected)
    if numbers.shape != expected.shape:
        return False
    return np.allclose(numbers, expected, rtol=1e-5, atol=margin)


def parts(output: Any) -> list[Any]:
    return list(output) if isinstance(output, tuple | list) else [output]


class _Plain(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = MOST_ITEMS
        self.maxlevel = 3

    def repr1(self, value: Any, level: int) -> str:
        if hasattr(type(value), "__array__"):
            array = np.asarray(value)
            value = list(array[: MOST_ITEMS + 1]) if array.ndim else array.item()
        if isinstance(value, float):
            return f"{value:.7g}"
        return "..." if value is ... else super().repr1(value, level)


def show(value: Any) -> str:
    try:
        return _Plain().repr(value)
    except Exception:  # such as a whole number with thousands of digits
        return type(value).__name__


def listed(names: Iterable[str]) -> str:
    return say("values.comma").join(f"`{name}`" for name in names)


def describe(value: Any, sizes: Sizes) -> str:
    """The rest of a sentence that starts with the value's name."""
    if isinstance(value, list | tuple):
        return say("values.list" if isinstance(value, list) else "values.tuple", value=show(value))
    if isinstance(value, float):  # 4.0 keeps its point, which is what bars it from being an index
        return say("values.number_of", value=float(show(value)))
    if isinstance(value, int | np.integer):
        return say("values.number_of", value=show(value))
    return form(value, sizes)


def form(value: Any, sizes: Sizes) -> str:
    """What kind of thing it is, whatever numbers it holds."""
    if (numbers := numbers_in(value)) is not None:
        return describe_shape(numbers.shape, sizes)
    if inspect.isroutine(value):
        return say("values.function")
    return say("values.text" if isinstance(value, str) else "values.other", value=show(value))


def describe_shape(shape: tuple[int, ...], sizes: Sizes) -> str:
    def counted(things: str, count: int) -> str:
        meaning = "one" if count == 1 else sizes.get(count, "many")
        return say(f"values.{things}_{meaning}", count=count)

    match shape:
        case ():
            return say("values.number")
        case (length,):
            return counted("values", length)
        case (rows, columns):
            rows_told, columns_told = counted("rows", rows), counted("columns", columns)
            return say("values.table", rows=rows_told, columns=columns_told)
    return say("values.shape", shape=shape)
