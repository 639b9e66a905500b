"""One notebook as one self-contained page."""

import json
import re
from functools import partial
from pathlib import Path

import nbformat
from nbconvert import TemplateExporter
from nbconvert.filters import Highlight2HTML
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from gdlab.exercises.feedback import solution
from gdlab.export.prose import NOTEBOOK_ONLY, prose_html
from gdlab.export.recording import record_explorers
from gdlab.inputs.resources import PACKAGE
from gdlab.wording.language import say

HERE = Path(__file__).parent
STYLES = (PACKAGE / "widgets" / "explorer.css", HERE / "page.css")


def build_page(lab: Path, labs: list[Path], language: str) -> str:
    """The notebook's stored outputs are used as they are; only its explorers are recorded anew."""
    notebook = _read(lab)
    titles = {f"{path.stem}.html": _title(_read(path)) for path in labs}
    exporter = TemplateExporter(
        template_file="page.html.j2",
        extra_template_paths=[str(HERE)],
        filters={
            "prose": partial(prose_html, pages=titles),
            "python": Highlight2HTML(pygments_lexer="python"),
            "say": say,
            "script_json": lambda data: json.dumps(data, ensure_ascii=False).replace("</", r"<\/"),
            "solution": lambda name: str(solution(name)),
            "starter": lambda code: re.sub(r"(?m)^check\(.*", "", code).strip(),
        },
    )
    colours = HtmlFormatter(style="xcode").get_token_style_defs(".highlight")
    facts = {
        "language": language,
        "title": titles.pop(f"{lab.stem}.html"),
        "others": titles,
        "explorers": record_explorers(notebook, lab.parent),
        "style": "\n".join([*colours, *(path.read_text("utf-8") for path in STYLES)]),
        "script": (HERE / "page.js").read_text("utf-8"),
    }
    return exporter.from_notebook_node(notebook, facts)[0]


def _read(path: Path) -> NotebookNode:
    notebook = nbformat.read(path, 4)
    notebook.cells = [c for c in notebook.cells if NOTEBOOK_ONLY not in c.metadata.get("tags", [])]
    return notebook


def _title(notebook: NotebookNode) -> str:
    return notebook.cells[0].source.splitlines()[0].lstrip("# ")
