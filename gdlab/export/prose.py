"""A Markdown cell as HTML, with its formulas and pictures, and no link that leads nowhere."""

import base64
import mimetypes
import re
from collections.abc import Mapping
from html import unescape
from pathlib import Path
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from gdlab.export.formulas import formula
from gdlab.export.lesson import NOTEBOOK_ONLY, Cell
from gdlab.wording.language import fault

ELSEWHERE = re.compile(r"(https?|mailto|data):|//", re.IGNORECASE)
# A browser would let a line break between a formula and its comma, or inside 9e-7.
UNBROKEN = r"[(（]?<svg .*?</svg>[)）,.:;，。：；、]*|\b\d[\d.]*e-\d+"
UNBROKEN_OR_TAG = re.compile(rf"({UNBROKEN})|<[^>]*>", re.DOTALL)


class Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return formula(body, inline=True)

    def block_math(self, body: str) -> str:
        # Formulas that stand side by side go one below the other on a phone.
        parts = [body] if r"\begin" in body else re.split(r"(?:\\qquad\s*)+", body)
        drawn = "".join(formula(part, inline=False) for part in parts)
        return f'<span class="formulas">{drawn}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def block_html(self, html: str) -> str:
        """Markdown leaves a <summary> alone, but Jupyter sets the formulas in it."""
        return re.sub(r"\$(.+?)\$", lambda found: self.inline_math(unescape(found[1])), html)

    def image(self, text: str, url: str, title: str | None = None) -> str:
        """Left as a link for now, to be embedded along with those written in HTML."""
        return super(IPythonRenderer, self).image(text, url, title)


def prose_html(markdown: str, cell: Cell, folder: Path, pages: Mapping[Path, str]) -> str:
    """`folder` is the notebook's, and `pages` names the page of each exported notebook."""
    html = MarkdownWithMath(Renderer(escape=False, exclude_anchor_links=True)).render(markdown)
    soup = BeautifulSoup(html, "html.parser")
    for part in soup.select(f".{NOTEBOOK_ONLY}"):
        part.decompose()
    for image in soup.select("img[src]"):
        if not ELSEWHERE.match(address := str(image["src"])):
            image["src"] = _embedded(address, cell, folder)
    for link in soup.select("a[href]"):
        if ELSEWHERE.match(address := str(link["href"])):
            continue
        if page := pages.get(_file(address, folder)):
            link["href"] = quote(page)
        else:
            link.unwrap()
    return UNBROKEN_OR_TAG.sub(_keep_together, str(soup))


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _file(address: str, folder: Path) -> Path:
    return (folder / unquote(re.split("[?#]", address)[0])).resolve()


def _embedded(address: str, cell: Cell, folder: Path) -> str:
    """A picture that was pasted into the cell, or else a file."""
    for kind, content in cell.attachments.get(unquote(address.partition(":")[2]), {}).items():
        return data_address(kind, base64.b64decode("".join(content)))
    path = _file(address, folder)
    kind = mimetypes.guess_type(path)[0] or ("image/webp" if path.suffix == ".webp" else "")
    if not (kind.startswith("image/") and path.is_file()):
        raise fault("page.no_picture", place=cell.place(), address=unquote(address))
    return data_address(kind, path.read_bytes())


def _keep_together(found: re.Match[str]) -> str:
    return f'<span class="unbroken">{found[1]}</span>' if found[1] else found[0]
