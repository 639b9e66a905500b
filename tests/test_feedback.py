"""Feedback is shown exactly once, wherever `check` is called."""

import doctest

import nbformat
import pytest
from nbclient import NotebookClient

import lab_utils_multi as lab
from gdlab.exercises.syntax import cure_for
from tests.browser import ROOT

CALL = 'check("cost", ...)'
SET_UP = f"""import sys; sys.path.insert(0, {str(ROOT)!r})
import numpy as np
from lab_utils_multi import *
import importlib, gdlab.exercises.feedback, gdlab.exercises.syntax
for module in (gdlab.exercises.syntax, gdlab.exercises.feedback):
    importlib.reload(module)"""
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
OWN = 'check("half", lambda v: v / 2, cases=[(1, 0.5)])'
CURES = {
    "np.mean(X，axis=0)": "character ， in code: switch to English input, and type , in",
    "np.mean(X, axis=0）": "type ) in",
    "print(“a”)": 'type " in',
    "def f(X)：\n    return X": "type : in",
    "def f(X):\n\u3000\u3000return X": "space (U+3000)",
    "a =\u00a01": "space (U+00A0)",
    "J = '3n', 1 / 2m": "write 2 * m",
    "w = 1e-7w": "write 1e-7 * w",
    "a = 2²": None,
    "a = (1,  # 一，二": None,
    "1 / 0  # 一，二": None,
    "compile('a，b', 'text', 'exec')": None,
}
CHINESE = "a = 1，2"


@pytest.fixture(scope="module")
def outputs():
    sources = [SET_UP, *TIMES_SHOWN, DESCENT, OWN, *CURES, "set_language('zh')", CHINESE]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, allow_errors=True).execute()
    return {cell.source: cell.outputs for cell in notebook.cells}


@pytest.mark.parametrize("cell", TIMES_SHOWN)
def test_in_a_notebook_with_a_stamp_for_the_marks(outputs, cell):
    shown = [output for output in outputs[cell] if "○" in str(output)]
    assert len(shown) == TIMES_SHOWN[cell]
    for output in shown:
        assert output.output_type == "display_data" and output.data["text/plain"][0] == "○"
        assert output.metadata == {"gdlab": {"exercise": "cost", "status": "not attempted"}}


def test_an_exercise_of_ones_own_has_a_stamp_too(outputs):
    (output,) = outputs[OWN]
    assert (output.metadata.gdlab.exercise, output.metadata.gdlab.status) == ("half", "correct")


@pytest.mark.parametrize(("cell", "cure"), [*CURES.items(), (CHINESE, "改成半角的「,」")])
def test_one_sentence_follows_a_syntax_error_that_it_can_cure(outputs, cell, cure):
    error, *after = outputs[cell]
    assert error.output_type == "error"
    lines = "".join(output.text for output in after).splitlines()
    assert [cure in line for line in lines] == ([True] if cure else [])


def test_python_3_11_2_blames_the_number_before_a_full_width_character():
    error = SyntaxError("invalid decimal literal", ("cell", 1, 17, "np.mean(X, axis=0）"))
    assert "type ) in" in cure_for(error)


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
