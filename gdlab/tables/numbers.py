"""What one cell can be: a gap, or a number with its unit."""

import re

MONEY = "$€£¥￥"
# Spaces and apostrophes group thousands, and a Chinese keyboard types wide digits.
PLAIN = str.maketrans("０１２３４５６７８９．－−％\u00a0\u202f'’", "0123456789.--%    ")
WITH_POINT = {".": PLAIN, ",": PLAIN | str.maketrans(",.", ".,")}  # for each decimal mark
GAP = re.compile(r"\s*+([-–—?./]*|#?n/?a|<na>|nan|null|none|missing|暂无)\s*", re.IGNORECASE)
NUMBER = re.compile(rf"""(?x)
    (?! \d+(st|nd|rd|th)$ | 0\d[.,]20\d\d$ )  # 1st is a word, and 03.2020 is a month
    (?P<minus> -(?=[{MONEY}]) )?  (?P<money> [{MONEY}]? ) \s*
    (?P<digits> [-+]? (?=\.?\d) ([1-9]\d?\d?([, ]\d\d\d)+ | \d*+) (\.\d*+)? ([eE][-+]?\d+)? ) \s*
    (?P<unit> (sq\.?\s)? ([^\W\d_] | [%°℃㎡/{MONEY}] | (?<=m)[23])* )""")


def parse(cell: str, marks: str = ".,") -> tuple[float, str] | None:
    """The value and the unit, by the first of these decimal marks that makes the cell a number."""
    for mark in marks:
        if match := NUMBER.fullmatch(cell.strip().translate(WITH_POINT[mark])):
            value = float(match["digits"].replace(",", "").replace(" ", ""))
            return -value if match["minus"] else value, match["money"] + match["unit"]
    return None


def count_numbers(cells: list[str]) -> int:
    return sum(1 for cell in cells[:500] if parse(cell))
