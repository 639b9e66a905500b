"""What nbval does not check by itself."""

import ast
import copy
import os
import re
import shutil
import subprocess
import sys
from itertools import pairwise

import nbformat
import pytest

from gdlab.inputs.resources import bundled
from gdlab.widgets.explorer import WIDGET_VIEW
from scripts.refresh import PHRASES, in_chinese, stale_translations, synchronise
from tests.browser import ROOT

NOTEBOOKS = bundled("notebooks")
NAMES = [path.name for path in sorted(NOTEBOOKS.glob("*.ipynb"))]
ALL = [*NAMES, *(f"zh/{name}" for name in NAMES)]


def read(name):
    return nbformat.read(NOTEBOOKS / name, 4)


def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def without_strings(source):
    """The names and numbers of some code, in order."""
    return [
        node.id if isinstance(node, ast.Name) else node.value
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Name | ast.Constant)
        and not isinstance(getattr(node, "value", 0), str)
    ]


def was_run_in_order(notebook):
    """nbval passes any cell without an execution count, so clearing outputs would fool it."""
    counts = [cell.execution_count for cell in code(notebook)]
    return counts == list(range(1, len(counts) + 1))


@pytest.mark.parametrize("name", ALL)
def test_outputs_are_committed_without_noise(name):
    notebook = read(name)
    assert was_run_in_order(notebook), "run python -m scripts.refresh"
    assert "widgets" not in notebook.metadata
    for cell in code(notebook):
        shown = [output.get("data", {}) for output in cell.outputs]
        assert "execution" not in cell.metadata and not any(WIDGET_VIEW in data for data in shown)
        draws = any(call in cell.source for call in ("plot_", "plt", "explore_"))
        assert sum("image/png" in data for data in shown) == (draws and cell.id != "set-up")


def test_cleared_outputs_fail():
    notebook = read(NAMES[0])
    for cell in code(notebook):
        cell.outputs, cell.execution_count = [], None
    assert not was_run_in_order(notebook)


def test_nbval_fails_a_changed_number_and_a_removed_output(tmp_path):
    notebook = read(NAMES[0])
    cells = {cell.id: cell for cell in notebook.cells}
    notebook.cells = code(notebook)[:6]
    output = cells["slopes"].outputs[0]
    output.text = output.text.replace("6,928", "6,929")
    cells["factors"].outputs = []
    nbformat.write(notebook, tmp_path / "changed.ipynb")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", tmp_path],
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        capture_output=True,
    )
    assert b"2 failed, 4 passed" in result.stdout


@pytest.mark.parametrize("name", [NAMES[0], f"zh/{NAMES[1]}"])
def test_the_set_up_cell_finds_the_helper_in_an_unzipped_download(tmp_path, name):
    for folder in ("gdlab", "data", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "lab_utils_multi.py", tmp_path)
    script = (
        f"import sys; sys.path = [p for p in sys.path if p != {str(ROOT)!r}]\n"
        f"{code(read(name))[0].source}\n"
        "import lab_utils_multi as lab; print(len(lab.load_house_data()[1]), lab.HOUSES_CSV)"
    )
    folder = (tmp_path / "notebooks" / name).parent
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True)
    assert printed.strip() == f"345 {tmp_path.resolve() / 'data' / 'houses.csv'}"


@pytest.mark.parametrize("name", NAMES)
def test_the_editions_share_their_code_and_no_translation_is_stale(name):
    english, chinese = read(name), read(f"zh/{name}")
    assert [cell.id for cell in english.cells] == [cell.id for cell in chinese.cells]
    for original, twin in zip(code(english), code(chinese), strict=True):
        assert in_chinese(original.source) == twin.source
        assert without_strings(original.source) == without_strings(twin.source)
        assert original.metadata.get("tags") == twin.metadata.get("tags")
    assert stale_translations(english, chinese) == []


def test_refreshing_copies_code_but_does_not_hide_a_stale_translation():
    english, chinese = read(NAMES[0]), read(f"zh/{NAMES[0]}")
    code(english)[-1].source = "1 + 1"
    english.cells[0].source += " More."
    english.cells.append(nbformat.v4.new_markdown_cell("New.", id="new"))
    synchronise(english, chinese, [])
    assert code(chinese)[-1].source == "1 + 1"
    assert stale_translations(english, chinese) == ["title", "new"]

    vouched_for = copy.deepcopy(chinese)
    synchronise(english, vouched_for, ["title"])
    assert stale_translations(english, vouched_for) == ["new"]

    chinese.cells[0].source += "还有。"
    chinese.cells[-1].source = "新的。"
    synchronise(english, chinese, [])
    assert stale_translations(english, chinese) == []


def test_every_translated_phrase_is_in_use_and_no_english_is_printed_in_chinese():
    english = "".join(cell.source for name in NAMES for cell in code(read(name)))
    assert [phrase for phrase in PHRASES if phrase not in english] == []
    for cell in (cell for name in NAMES for cell in code(read(f"zh/{name}"))):
        printed = "".join(output.get("text", "") for output in cell.outputs)
        assert cell.id == "own-data" or not re.search("[A-Za-z]{3}", printed), cell.id


def test_lab_1_opens_with_a_folded_set_up_and_then_the_one_weight_explorer():
    set_up, first = code(read(NAMES[0]))[:2]
    assert set_up.metadata.jupyter.source_hidden and "explore_one_weight(" in first.source


@pytest.mark.parametrize("name", ALL)
def test_what_a_prediction_is_about_is_an_explorer_or_is_tagged_as_its_answer(name):
    for question, result in pairwise(read(name).cells):
        if re.search(r"\*\*(Predict first|先猜一猜)", question.source):
            assert "explore_" in result.source or "answer" in result.metadata.get("tags", [])


@pytest.mark.parametrize("name", ALL)
def test_only_the_exercises_may_fail_without_stopping_run_all(name):
    for cell in code(read(name)):
        assert ("raises-exception" in cell.metadata.get("tags", [])) == ("check(" in cell.source)


@pytest.mark.parametrize("load", ['table = load_table("no.csv")', "load_table(HOUSES_CSV, 'age')"])
def test_after_a_failed_or_unkept_load_no_old_data_is_shown(load):
    cell, names = code(read(NAMES[1]))[-1].source, {}
    exec(f"from lab_utils_multi import *\n{cell}", names)
    with pytest.raises((ValueError, TypeError)):
        exec(re.sub("table = load_table.*", load, cell), names)
    assert names["table"] is names["X"] is names["y"] is None


def test_the_set_up_cell_says_what_to_do_without_the_helper(tmp_path):
    script = f"import sys; sys.path = []\n{code(read(NAMES[0]))[0].source}"
    command = [sys.executable, "-c", f"import importlib.util\n{script}"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "start.py" in result.stderr.splitlines()[-1]


@pytest.mark.parametrize("name", [NAMES[1], f"zh/{NAMES[1]}"])
def test_the_table_of_scalers_is_the_same_as_a_table_and_as_text(name):
    (forms,) = [cell.outputs[0].data for cell in code(read(name)) if cell.id == "compare"]
    cells = re.findall(r"<t[dh]\b.*?>(.*?)<", forms["text/html"])
    assert cells == re.split(r"\s{2,}", forms["text/plain"].strip()) and len(cells) == 35
