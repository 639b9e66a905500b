"""Draw a user's text as typed, with a CJK font when it needs one."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from matplotlib import font_manager

from gdlab.wording.language import say

CJK_LETTER = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")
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


@cache
def cjk_font() -> str | None:
    """An installed CJK font. If there is none, say so; the cache makes that once."""
    fonts = font_manager.fontManager
    # matplotlib's own list is from its first run, and misses fonts installed since.
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in fonts.ttflist}:
        with suppress(OSError, RuntimeError):
            fonts.addfont(path)
    installed = set(fonts.get_font_names())
    found = next((name for name in CJK_FONTS if name in installed), None)
    if not found:
        print(say("inputs.font"))
    return found
