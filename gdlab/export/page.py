"""A lesson that has been run, as one self-contained page."""

import ast
import itertools
import json
from functools import partial
from pathlib import Path
from typing import Any

import pygments
from jinja2 import Environment, FileSystemLoader
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from gdlab.exercises.cell_text import brings_cases
from gdlab.export.folds import Part, with_answers_folded
from gdlab.export.lesson import Cell, Lesson
from gdlab.export.outputs import shown
from gdlab.export.prose import prose_html
from gdlab.inputs.resources import PACKAGE
from gdlab.wording.language import say_in

HERE = Path(__file__).parent
STYLES = (PACKAGE / "widgets" / "explorer.css", HERE / "page.css")


def build_page(lesson: Lesson, lessons: list[Lesson], language: str) -> str:
    """The page's own words are in `language`, unless the lesson has switched to another."""
    language = language if lesson.language == "en" else lesson.language
    templates = Environment(loader=FileSystemLoader(HERE), autoescape=True)
    templates.filters |= {
        "python": partial(pygments.highlight, lexer=PythonLexer(), formatter=HtmlFormatter()),
        "say": partial(say_in, language),
        "script_json": _script_json,
    }
    macros: Any = templates.get_template("cell.html.j2").module
    pages = {each.path.resolve(): each.page for each in lessons}

    def part(cell: Cell) -> Part:
        prose = partial(prose_html, cell=cell, folder=lesson.path.parent, pages=pages)
        is_answer = "answer" in cell.tags
        if cell.kind == "markdown":
            return Part(cell.id, "", prose(cell.source), is_answer, is_prose=True)
        source, solutions = _exercise(cell, lesson.solutions)
        results = shown(_before_feedback(cell), prose)
        return Part(cell.id, macros.code(cell, source), macros.body(results, solutions), is_answer)

    colours = HtmlFormatter(style="xcode").get_token_style_defs(".highlight")
    return templates.get_template("page.html.j2").render(
        language=language,
        title=lesson.title,
        others=[each for each in lessons if each is not lesson],
        parts=with_answers_folded([*map(part, lesson.shown)]),
        style="\n".join([*colours, *(path.read_text("utf-8") for path in STYLES)]),
        script=(HERE / "page.js").read_text("utf-8"),
    )


def _script_json(data: Any) -> str:
    """Inside a <script>, a feature named </script> or <!-- must not be read as HTML."""
    return json.dumps(data, ensure_ascii=False).replace("</", r"<\/").replace("<!", r"\u003c!")


def _exercise(cell: Cell, solutions: dict[str, str]) -> tuple[str, list[str]]:
    """The code to show, and its solutions. A teacher's cases stay, to test an answer against."""
    if not cell.exercises or brings_cases(cell.source):
        return cell.source, []
    return _without_checks(cell.source), [solutions[n] for n in cell.exercises if n in solutions]


def _without_checks(source: str) -> str:
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return source
    lines = source.split("\n")
    for statement in reversed(statements):
        if ast.unparse(statement).startswith("check("):
            del lines[statement.lineno - 1 : statement.end_lineno]
    return "\n".join(lines).strip()


def _before_feedback(cell: Cell) -> list[Any]:
    """What an exercise says of its answer, a verdict or an error, means nothing on a page."""

    def is_result(output: Any) -> bool:
        return output.output_type != "error" and "gdlab" not in output.get("metadata", {})

    return [*itertools.takewhile(is_result, cell.outputs)] if cell.exercises else cell.outputs
