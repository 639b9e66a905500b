"""Text in figures: as typed, and in Chinese when there is a font for it."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from matplotlib import font_manager
from matplotlib.textpath import TextToPath

from gdlab.wording.formatting import text_width
from gdlab.wording.language import say, say_in

CJK_LETTER = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")
NARROW_LETTER, WIDE_LETTER = 0.3, 0.75  # as shares of the text size
CJK_FONTS = (
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "Noto Sans SC",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "SimHei",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Noto Sans CJK JP",  # all that some versions of matplotlib see of Noto's collection
    "Arial Unicode MS",
)


def as_typed(text: str) -> dict[str, Any]:
    """Text properties under which $x_1$ is not a formula and 面积 is not two boxes."""
    properties: dict[str, Any] = {"parse_math": False, "usetex": False}
    if CJK_LETTER.search(text) and (font := cjk_font()):
        properties["fontfamily"] = [font, "DejaVu Sans"]
    return properties


def drawable(text: str, stand_in: str) -> str:
    return stand_in if CJK_LETTER.search(text) and not cjk_font() else text


def worded(name: str, /, **values: object) -> str:
    """A message of figures.toml in the reader's language, or in English if no font has that."""
    key = f"figures.{name}"
    return drawable(say(key, **values), say_in("en", key, **values))


def shortened(text: str, columns: int) -> str:
    """Long text loses its middle."""
    short, keep = text, columns // 2
    while text_width(short) > columns and keep > 0:
        short = f"{text[:keep]}…{text[-keep:]}"
        keep -= 1
    return short


def fitted(text: str, room: float, size: float) -> str:
    """Shortened until it takes at most `room` points."""
    columns = min(text_width(text), int(room / (NARROW_LETTER * size)))
    while columns * WIDE_LETTER * size > room:
        length = _length(shortened(text, columns), size)
        if length <= room:
            break
        columns = int(columns * room / length)
    return shortened(text, columns)


def _length(text: str, size: float) -> float:
    font = font_manager.FontProperties(family=as_typed(text).get("fontfamily"), size=size)
    return TextToPath().get_text_width_height_descent(text, font, ismath=False)[0]


@cache
def cjk_font() -> str | None:
    """An installed CJK font. If there is none, say so; the cache makes that once."""
    fonts = font_manager.fontManager
    if not _known_cjk_font():
        # matplotlib's own list is from its first run, and misses fonts installed since.
        for path in set(font_manager.findSystemFonts()) - {font.fname for font in fonts.ttflist}:
            with suppress(OSError, RuntimeError):
                fonts.addfont(path)
    if not (found := _known_cjk_font()):
        print(say("inputs.font"))
    return found


def _known_cjk_font() -> str | None:
    installed = set(font_manager.fontManager.get_font_names())
    return next((name for name in CJK_FONTS if name in installed), None)
