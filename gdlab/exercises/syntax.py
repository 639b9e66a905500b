"""One sentence after a SyntaxError that comes of a full-width character, or of writing `2m`."""

import re
import unicodedata
from typing import Any

from IPython import get_ipython

from gdlab.wording.language import say

# What a Chinese keyboard or a pasted formula gives, beside the full-width forms of ASCII.
LOOK_ALIKES = dict(zip("。、“”‘’【】《》—−×÷\u00a0", ".,\"\"''[]<>--*/ ", strict=True))
NUMBER_THEN_NAME = r"(?<![\w.])(?>(\d+\.?\d*(?:[eE][-+]?\d+)?))([^\W\d]\w*)"


def install() -> None:
    # IPython loads an extension once, however often it is asked to.
    if shell := get_ipython():
        shell.extension_manager.load_extension(__name__)


def load_ipython_extension(shell: Any) -> None:
    shell.events.register("post_run_cell", _after_cell)


def _after_cell(result: Any) -> None:
    error = getattr(result, "error_before_exec", None)
    if isinstance(error, SyntaxError) and (cure := cure_for(error)):
        print(cure)


def cure_for(error: SyntaxError) -> str | None:
    text, column = error.text or "", error.offset or 0
    if named := re.search(r"U\+([0-9A-F]{4})\b", error.msg):
        return _cure_for_character(chr(int(named[1], 16)))
    if "invalid decimal literal" not in error.msg:
        return None
    for found in re.finditer(NUMBER_THEN_NAME, text):
        if found.start() <= column <= found.end():
            return say("crashes.number_then_name", code=found[0], number=found[1], name=found[2])
    # Early releases of Python 3.11 blame the number for a full-width character after it.
    return _cure_for_character(text[column : column + 1] or " ")


def _cure_for_character(character: str) -> str | None:
    plain = LOOK_ALIKES.get(character)
    if unicodedata.east_asian_width(character) == "F":
        plain = unicodedata.normalize("NFKC", character)
    if plain == " ":
        return say("crashes.wide_space", code=f"U+{ord(character):04X}")
    return plain and say("crashes.wide_character", character=character, plain=plain)
