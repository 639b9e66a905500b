"""Numbers written the way the lesson writes them, and the room that text takes."""

import math
import unicodedata
from collections.abc import Callable, Sequence

COLUMN_GAP = 2


def number(value: float, digits: int = 4) -> str:
    """For example 9.9e-7, 381.9 or 153,123."""
    if not math.isfinite(value):
        return str(value).replace("inf", "∞")
    if 10 ** (digits - 1) <= abs(value) < 1e9:
        return f"{value:,.0f}"
    if value and not 1e-3 <= abs(value) < 1e9:
        return scientific(value, digits)
    return f"{float(f'{value:.{digits}g}') + 0:,}".removesuffix(".0")


def scientific(value: float, digits: int) -> str:
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{float(mantissa):.{digits}g}e{int(exponent)}"


def text_width(text: str) -> int:
    """In columns: a Chinese character takes two."""
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def rounded(value: float, digits: int, how: Callable[[float], int] = round) -> float:
    """A positive value cut to `digits` significant digits."""
    exponent = math.floor(math.log10(value)) - digits + 1
    return float(f"{how(round(value / 10.0**exponent, 9))}e{exponent}")


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """A plain-text table whose columns are as wide as they need to be."""
    columns = map(_flush_right, zip(*rows, strict=True))
    return "\n".join("".join(row) for row in zip(*columns, strict=True))


def _flush_right(column: Sequence[str]) -> list[str]:
    widths = [text_width(cell) for cell in column]
    room = max(widths) + COLUMN_GAP
    return [" " * (room - width) + cell for cell, width in zip(column, widths, strict=True)]
