"""LaTeX as SVG outlines, which need no font and no script."""

from xml.etree import ElementTree

import ziamath

SIZE = 100  # drawing units to the em

ziamath.config.svg2 = False  # or formulas would borrow glyphs from others that may be folded away
ziamath.config.precision = 1


def formula_svg(latex: str, inline: bool) -> str:
    """It takes the size of the text around it, and sits on that text's baseline."""
    svg = ziamath.Latex(latex.strip(), size=SIZE, inline=inline).svgxml()
    _, top, width, height = (float(length) / SIZE for length in svg.attrib["viewBox"].split())
    svg.attrib = {
        "viewBox": svg.attrib["viewBox"],
        "class": "formula",
        "style": f"width:{width:.3f}em;vertical-align:{-top - height:.3f}em",
        "role": "img",
        "aria-label": latex.strip(),
    }
    return ElementTree.tostring(svg, encoding="unicode")
