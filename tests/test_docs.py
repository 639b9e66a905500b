import doctest
import os
import re
import shutil

import pytest

from tests.browser import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "data" / "README.md"]


@pytest.mark.parametrize("name", ["reference.md", "own-data.md", "teaching.md"])
def test_the_examples_run(name, tmp_path, monkeypatch):
    text = (ROOT / "docs" / name).read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    if course := os.environ.get("GDLAB_COURSE_HOUSES"):
        shutil.copy(ROOT / course, "houses.txt")
    else:
        text = text.partition("## The houses of the Machine Learning Specialization")[0]
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
