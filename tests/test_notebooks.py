"""What nbval does not check by itself."""

import copy
import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from scripts.refresh import NOTEBOOKS, SET_UP, WIDGET, stale_translations, synchronise
from tests.browser import ROOT

NAMES = [path.name for path in sorted(NOTEBOOKS.glob("*.ipynb"))]
ALL = [*NAMES, *(f"zh/{name}" for name in NAMES)]


def read(name):
    return nbformat.read(NOTEBOOKS / name, 4)


def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def was_run_in_order(notebook):
    """nbval passes any cell without an execution count, so clearing outputs would fool it."""
    counts = [cell.execution_count for cell in code(notebook)]
    return counts == list(range(1, len(counts) + 1))


@pytest.mark.parametrize("name", ALL)
def test_outputs_are_committed_without_noise(name):
    notebook = read(name)
    assert was_run_in_order(notebook), "run python scripts/refresh.py"
    assert "widgets" not in notebook.metadata
    for cell in code(notebook):
        shown = [output.get("data", {}) for output in cell.outputs]
        assert "execution" not in cell.metadata and not any(WIDGET in data for data in shown)
        draws = any(call in cell.source for call in ("plot_", "plt", "explore_"))
        assert sum("image/png" in data for data in shown) == (draws and cell.id != "imports")


def test_cleared_outputs_fail():
    notebook = read(NAMES[0])
    for cell in code(notebook):
        cell.outputs, cell.execution_count = [], None
    assert not was_run_in_order(notebook)


def test_nbval_fails_a_changed_number_and_a_removed_output(tmp_path):
    notebook = read(NAMES[0])
    cells = {cell.id: cell for cell in notebook.cells}
    notebook.cells = [cells[name] for name in (SET_UP, "imports", "load", "three-steps", "surface")]
    output = cells["three-steps"].outputs[0]
    output.text = output.text.replace("8,940", "8,941")
    cells["surface"].outputs = []
    nbformat.write(notebook, tmp_path / "changed.ipynb")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", tmp_path],
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        capture_output=True,
    )
    assert b"2 failed, 3 passed" in result.stdout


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
        assert (original.source == twin.source) == (original.id != SET_UP)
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
