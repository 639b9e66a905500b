"""Printed text as HTML. On a phone a sentence may wrap, but a table must keep its columns."""

import itertools
import re
from html import escape

from gdlab.wording.formatting import text_width

COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
OVERWRITTEN = re.compile(r".*\r(?=.)")  # as by a progress bar


def printed_html(text: str) -> str:
    plain = OVERWRITTEN.sub("", COLOUR_CODE.sub("", text)).expandtabs()
    lines = [line.rstrip() for line in plain.rstrip().splitlines()]
    runs = itertools.groupby(lines, lambda line: "  " in f" {line}")
    blocks = "".join(_block([*run]) for _, run in runs)
    return blocks and f'<div class="printed">{blocks}</div>'


def _block(lines: list[str]) -> str:
    # A browser drops the first line break in a <pre>, and the last.
    text = escape("\n".join(["", *lines, ""]))
    has_columns = len(lines) > 1 and any("  " in line.strip() for line in lines)
    if not has_columns:
        return f"<pre>{text}</pre>"
    return f'<pre class="aligned">{"".join(map(_in_its_columns, text))}</pre>'


def _in_its_columns(letter: str) -> str:
    """A browser's Chinese letters are narrower than the two columns that they were given."""
    return f'<span class="double">{letter}</span>' if text_width(letter) == 2 else letter
