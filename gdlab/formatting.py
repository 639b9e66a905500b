"""Numbers written the way the lesson writes them."""

import math
from collections.abc import Callable


def number(value: float, digits: int = 4) -> str:
    """For example 9.9e-7, 381.9 or 153,123."""
    if value == math.inf:
        return "∞"
    if 10 ** (digits - 1) <= abs(value) < 1e9:
        return f"{value:,.0f}"
    tiny = 0 < abs(value) < 1e-3
    text = f"{value:.{digits - 1}e}" if tiny else f"{value + 0.0:.{digits}g}"
    mantissa, _, exponent = text.partition("e")
    if not exponent:
        return f"{float(text):,}".removesuffix(".0")
    return f"{float(mantissa):g}e{int(exponent)}"


def rounded(value: float, digits: int, how: Callable[[float], int] = round) -> float:
    """A positive value cut to `digits` significant digits."""
    exponent = math.floor(math.log10(value)) - digits + 1
    return float(f"{how(value / 10.0**exponent)}e{exponent}")
