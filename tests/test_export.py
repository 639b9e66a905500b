"""What an export writes. test_page.py opens the pages in a browser."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup

from gdlab.export import export_pages
from gdlab.export.prose import prose_html
from gdlab.wording.language import InputError
from lab_utils_multi import solution
from tests.browser import ROOT

PAGES = ["01_learning_rate.html", "02_feature_scaling.html"]


@pytest.fixture(autouse=True)
def no_recording(monkeypatch):
    monkeypatch.setattr("gdlab.export.page.record_explorers", lambda *_: {})


@pytest.mark.parametrize(("language", "edition"), [("en", ""), ("zh", "zh")])
def test_the_pages_hold_the_whole_lesson(language, edition, tmp_path):
    export_pages(tmp_path, language)
    for name, other in zip(PAGES, PAGES[::-1], strict=True):
        page = BeautifulSoup((tmp_path / edition / name).read_bytes(), "html.parser")
        assert {link["href"] for link in page.select("a:not([href^=http])")} == {other}
        assert not page.select("details[open], .notebook-only")
        for cell in nbformat.read(
            (ROOT / "notebooks" / edition / name).with_suffix(".ipynb"), 4
        ).cells:
            part = page.find(id=cell.id)
            if "notebook-only" in cell.metadata.get("tags", []):
                assert part is None
            elif cell.cell_type == "markdown":
                assert not re.search(r"\\[a-z]|\$\D|\*\*\w", part.text), cell.id
            elif cell.id.startswith("ex-"):
                assert str(solution(cell.id[3:])).strip() in part.details.text
                assert "..." in part.pre.text and "check(" not in part.text
            elif cell.id != "set-up":
                assert cell.source in part.text
                assert all(output.get("text", "") in part.text for output in cell.outputs)
                pictures = [out for out in cell.outputs if "image/png" in out.get("data", {})]
                assert len(part.select("img")) == len(pictures)
        # The formulas' font has no Chinese.
        assert all(formula["aria-label"].isascii() for formula in page.select(".formula"))


def test_formulas_are_drawn_wherever_jupyter_would_set_them():
    markdown = (
        "$a<b$, `$code$` and \\$5 or \\$6.\n\n$$x \\qquad\\qquad y$$\n\n"
        "<details><summary>Why $2/\\lambda$?</summary>\n\n$z$\n\n</details>"
    )
    page = BeautifulSoup(prose_html(markdown, []), "html.parser")
    assert [svg["aria-label"] for svg in page.select("svg")] == ["a<b", "x", "y", r"2/\lambda", "z"]
    assert "$code$ and $5 or $6." in page.text


def test_what_only_a_notebook_can_do_is_left_out():
    markdown = (
        '[Next](b.ipynb) [manual](../docs/x.md)\n\n<div class="notebook-only">\n\nPress.\n\n</div>'
    )
    assert prose_html(markdown, ["b.html"]).strip() == '<p><a href="b.html">Next</a> manual</p>'


def test_only_an_unchanged_export_is_replaced(tmp_path, monkeypatch):
    first, second = (tmp_path / name for name in PAGES)
    for version in ("old", "new"):
        monkeypatch.setattr("gdlab.export.files.build_page", lambda *_, text=version: text)
        export_pages(tmp_path, "en")
    assert first.read_text().startswith("new")
    first.unlink()
    for mine in (second.read_text().replace("new", "edited"), "my own page", ""):
        second.write_text(mine)
        with pytest.raises(InputError, match="02_feature_scaling.html is not an unchanged page"):
            export_pages(tmp_path, "en")
        assert second.read_text() == mine and not first.exists()
