"""Feedback is shown exactly once, wherever `check` is called."""

import doctest

import nbformat
import pytest
from nbclient import NotebookClient

import lab_utils_multi as lab
from tests.browser import ROOT

CALL = 'check("cost", ...)'
SET_UP = f"""import sys; sys.path.insert(0, {str(ROOT)!r})
import numpy as np
from lab_utils_multi import *"""
TIMES_SHOWN = {
    CALL: 1,
    f"{CALL}\nx = 1": 1,
    f"for _ in range(2):\n    {CALL}": 2,
    f"[{CALL} for _ in range(2)]": 2,
    f"display({CALL})": 1,
    f"kept = {CALL}\nkept": 1,
    "kept": 1,
}
DESCENT = f"{lab.solution('descent')}\ncheck('descent', my_descent)"


@pytest.fixture(scope="module")
def outputs():
    sources = [SET_UP, *TIMES_SHOWN, DESCENT]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook).execute()
    return {cell.source: cell.outputs for cell in notebook.cells}


@pytest.mark.parametrize("cell", TIMES_SHOWN)
def test_in_a_notebook_with_a_stamp_for_the_marks(outputs, cell):
    shown = [output for output in outputs[cell] if "○" in str(output)]
    assert len(shown) == TIMES_SHOWN[cell]
    for output in shown:
        assert output.output_type == "display_data" and output.data["text/plain"][0] == "○"
        assert output.metadata == {"gdlab": {"exercise": "cost", "status": "not attempted"}}


def test_a_right_descent_is_drawn_on_the_houses(outputs):
    feedback, figure = outputs[DESCENT]
    assert feedback.data["text/plain"][0] == "✓" and "image/png" in figure.data


@pytest.mark.parametrize("mode", ["exec", "single"])
@pytest.mark.parametrize("line", [CALL, f"kept = {CALL}", f"for _ in [1]: {CALL}"])
def test_in_a_script_and_at_the_prompt(line, mode, capsys):
    exec(compile(f"{line}\n", "<stdin>", mode), {"check": lab.check})
    assert capsys.readouterr().out.count("○") == 1


def test_the_manual():
    failed, tried = doctest.testfile(str(ROOT / "docs/exercises.md"), False, encoding="utf-8")
    assert tried and not failed
