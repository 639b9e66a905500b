"""LaTeX as SVG outlines, which need no font and no script."""

import re
from html import escape
from xml.etree import ElementTree

import ziamath
from latex2mathml.converter import convert

SIZE = 100  # drawing units to the em
CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")

ziamath.config.svg2 = False  # or formulas would borrow glyphs from others that may be folded away
ziamath.config.precision = 1


def formula(latex: str, inline: bool) -> str:
    try:
        if CHINESE.search(latex):  # ziamath's font has none, so the browser must set it
            return convert(latex, display="inline" if inline else "block")
        return _outlines(latex.strip(), inline)
    except Exception:  # the converters' errors share no narrower class
        return f"<code>{escape(latex)}</code>"


def _outlines(latex: str, inline: bool) -> str:
    """It takes the size and colour of the text around it, and sits on that text's baseline."""
    svg = ziamath.Latex(latex, size=SIZE, inline=inline, color="currentColor").svgxml()
    _, top, width, height = (float(length) / SIZE for length in svg.attrib["viewBox"].split())
    svg.attrib = {
        "viewBox": svg.attrib["viewBox"],
        "class": "formula",
        "style": f"width:{width:.3f}em;vertical-align:{-top - height:.3f}em",
        "role": "img",
        "aria-label": latex,
    }
    return ElementTree.tostring(svg, encoding="unicode")
