"""What learners kept from each release still runs on today's helper."""

import doctest
import subprocess

import nbformat
import pytest

from scripts.refresh import execute
from tests.browser import ROOT
from tests.test_notebooks import ALL, code

each_release = pytest.mark.parametrize("release", ["7c462f2", "2e48b78"])


def released(release, path):
    try:
        return subprocess.check_output(["git", "show", f"{release}:{path}"], cwd=ROOT).decode()
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("this copy has no git history")


@each_release
@pytest.mark.parametrize("name", ALL)
def test_its_notebooks_run_and_draw(release, name, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.reads(released(release, f"notebooks/{name}"), 4)

    def pictures():
        return [sum("image/png" in o.get("data", {}) for o in c.outputs) for c in code(notebook)]

    before = pictures()
    execute(notebook, tmp_path)
    assert pictures() == before
    outputs = [output for cell in code(notebook) for output in cell.outputs]
    assert not any(o.get("name") == "stderr" or o.output_type == "error" for o in outputs)


@each_release
@pytest.mark.parametrize("name", ["reference.md", "own-data.md", "teaching.md"])
def test_its_examples_run_and_give_the_same_values(release, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = released(release, f"docs/{name}").partition("## The houses of the Machine Learning")[0]
    names = {}
    for example in doctest.DocTestParser().get_examples(text):
        if example.exc_msg:
            with pytest.raises(ValueError):
                exec(example.source, names)
        elif example.want and example.want[0] in "([0123456789C":  # a value, not a report
            assert repr(eval(example.source, names)) == example.want.strip()
        else:
            exec(example.source, names)
    assert len(names) > 1
