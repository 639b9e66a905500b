"""What one cell can be: a gap, a number with its unit, a yes or no, or a name."""

import json
import re
import unicodedata

POINT, COMMA = ".", ","
EITHER_MARK = POINT + COMMA
MONEY = "$€£¥￥"
ANSWERS = {"yes": 1, "true": 1, "是": 1, "有": 1, "no": 0, "false": 0, "否": 0, "无": 0}
TELLING_CELLS = 500  # so many show what a row is, however wide the table

GAP = re.compile(
    r"""
    \s*+
    ( [-–—－?？./／…]* | \#?n/?a | <na> | nan | null | none | missing | unknown
    | 暂无(数据)? | 未知 | 不详 | 缺失 )
    \s*
    """,
    re.VERBOSE | re.IGNORECASE,
)
NUMBER = re.compile(
    rf"""
    (?! \d+(st|nd|rd|th)$ )                     # 1st is a word
    (?! 0\d[.,]20\d\d$ )                        # 03.2020 is a month
    (?P<minus> -(?=[{MONEY}]) )?                # as in -$5
    (?P<money> [{MONEY}]? ) \s*
    (?P<digits>
        [-+]? (?=\.?\d)
        ( [1-9]\d?\d? ([, ]\d\d\d)+ | \d*+ )    # with or without thousands
        (\.\d*+)?
        ([eE][-+]?\d+)?
    ) \s*
    (?P<unit>
        (sq\.?\s)?
        ( [^\W\d_] | [%°℃㎡/{MONEY}] | (?<=m)[23] )*
    )
    """,
    re.VERBOSE,
)
# Spaces and apostrophes group thousands, and a Chinese keyboard types wide digits.
PLAIN = str.maketrans("０１２３４５６７８９．－−％\u00a0\u202f'’", "0123456789.--%    ")
SWAP_MARKS = str.maketrans(",.", ".,")
WITH_POINT = {POINT: PLAIN, COMMA: PLAIN | SWAP_MARKS}


def parse_number(cell: str, mark: str, unit: str) -> float | None:
    """The cell's value, if it is a number with this decimal mark and unit."""
    match = _match_number(cell, mark)
    if not match:
        return None
    minus, money, digits, suffix = match.group("minus", "money", "digits", "unit")
    if money + suffix not in (unit, unit.strip(MONEY)):  # a currency sign may be left off
        return None
    value = float(digits.replace(",", "").replace(" ", ""))
    return -value if minus else value


def _match_number(cell: str, mark: str) -> re.Match[str] | None:
    return NUMBER.fullmatch(cell.strip().translate(WITH_POINT[mark]))


def unit_of(cell: str) -> str | None:
    """The unit of a number with either decimal mark: "" for none, and None if it is no number."""
    match = _match_number(cell, POINT) or _match_number(cell, COMMA)
    return match["money"] + match["unit"] if match else None


def shown_mark(cell: str) -> str:
    """The decimal mark, if the cell can be read in only one way."""
    marks = [mark for mark in EITHER_MARK if _match_number(cell, mark)]
    return marks[0] if len(marks) == 1 else ""


def is_number(cell: str) -> bool:
    return unit_of(cell) is not None


def is_gap(cell: str) -> bool:
    return GAP.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    return not (is_gap(cell) or is_number(cell))


def parse_answer(cell: str) -> int | None:
    return ANSWERS.get(cell.strip().casefold())


def is_answer(cell: str) -> bool:
    return parse_answer(cell) is not None


def count_numbers(cells: list[str]) -> int:
    return sum(map(is_number, cells[:TELLING_CELLS]))


def count_filled(cells: list[str]) -> int:
    return sum(not is_gap(cell) for cell in cells[:TELLING_CELLS])


def one_line(text: str) -> str:
    return " ".join(text.split())


def quoted(names: object) -> str:
    """A name, or a list of them, ready to be pasted as code."""
    return json.dumps(names, ensure_ascii=False)


def name_key(name: object) -> str:
    """Names match whatever their case, width and spacing."""
    folded = unicodedata.normalize("NFKC", str(name)).casefold()
    return one_line(folded.strip("#: "))
