"""A Markdown cell as HTML, with its formulas drawn and no link that leads nowhere."""

import re
from collections.abc import Container
from html import unescape

from bs4 import BeautifulSoup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from gdlab.export.formulas import formula_svg

NOTEBOOK_ONLY = "notebook-only"  # the tag of a cell, or the class of a part of one
# A browser would let a line break between a formula and its comma, or inside 9e-7.
UNBROKEN = re.compile(r"[(（]?<svg .*?</svg>[)）,.:;，。：；、]*|\b\d[\d.]*e-\d+", re.DOTALL)


class Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return formula_svg(body, inline=True)

    def block_math(self, body: str) -> str:
        # Formulas that stand side by side go one below the other on a phone.
        parts = [formula_svg(part, inline=False) for part in re.split(r"(?:\\qquad\s*)+", body)]
        return f'<span class="formulas">{"".join(parts)}</span>'

    def block_html(self, html: str) -> str:
        """Markdown leaves a <summary> alone, but Jupyter sets the formulas in it."""
        return re.sub(r"\$(.+?)\$", lambda found: self.inline_math(unescape(found[1])), html)


def prose_html(markdown: str, pages: Container[str]) -> str:
    html = MarkdownWithMath(Renderer(escape=False, exclude_anchor_links=True)).render(markdown)
    soup = BeautifulSoup(html, "html.parser")
    for part in soup.select(f".{NOTEBOOK_ONLY}"):
        part.decompose()
    for link in soup.select("a[href]:not([href^=http])"):
        link["href"] = page = re.sub(r"\.ipynb.*", ".html", str(link["href"]))
        if page not in pages:
            link.unwrap()
    return UNBROKEN.sub(r'<span class="unbroken">\g<0></span>', str(soup))
