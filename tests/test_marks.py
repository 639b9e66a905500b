import copy
import json
import os
import random
import subprocess
import sys
import tarfile
from io import BytesIO

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from gdlab.command import hand_ins
from gdlab.command.mark_sheet import write_marks
from gdlab.wording.language import InputError, set_language
from tests.browser import ROOT
from tests.teacher import IMPORTS, code, environment, read_sheet, save, sitting

CHECK = 'check("cost", my_cost)'
ANSWER = f"def my_cost(X, y, w, b):\n    return 1\n\n\n{CHECK}"
STARTER = ANSWER.replace("1", "...")
RIGHT = "np.mean((X @ w + b - y) ** 2) / 2"
UNCHECKED = {"note": "Written, but no later check of it was saved: cost."}
EDITED = {"note": "The code was edited after its latest check: cost."}
CORRECT, INCORRECT, UNTRIED = ({"cost": m} for m in ("correct", "incorrect", "not attempted"))


def stamped(name, status):
    return new_output("display_data", metadata={"gdlab": {"exercise": name, "status": status}})


def released(text):
    return new_output("execute_result", {"text/plain": text})


def error(kind):
    return new_output("error", ename=kind, evalue="", traceback=[])


def cell(source, *outputs, count=None, **more):
    return new_code_cell(source, outputs=list(outputs), execution_count=count, **more)


def sheet(folder):
    (folder / "marks.csv").unlink(missing_ok=True)
    write_marks(folder)
    return read_sheet(folder)


def marks(folder, *cells):
    save(folder / "a.ipynb", *cells)
    return sheet(folder)["a.ipynb"]


def retyped(cell, old, new):
    assert old in cell.source
    changed = copy.deepcopy(cell)
    changed.source = cell.source.replace(old, new)
    return changed


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """Cells that were really run: the first group one day, and the second the next."""
    cells = {
        "imports": IMPORTS,
        "early": "def my_cost(X, y, w, b):\n    return X[0, 0]",
        "helper": "def half(x):\n    return x / 2",
        "apart": "def my_cost(X, y, w, b):\n  return np.mean([half(e**2) for e in X @ w + b - y])",
        "spare": f"my_cost(np.eye(2), 1, np.ones(2), 0)\n{CHECK}",
        "right": ANSWER.replace("1", RIGHT),
        "number": "my_alpha = 5e-5",
        "rate": 'check("alpha", my_alpha)',
        "wrong": ANSWER.replace("1", "np.sum(X)"),
        "starter": STARTER,
    }
    cells["apart"] += "\nn = 1"
    cells = {name: code(source) for name, source in cells.items()}
    notebook, folder = new_notebook(cells=[*cells.values()]), tmp_path_factory.mktemp("work")
    for day in (notebook.cells[:-2], [cells["imports"], *notebook.cells[-2:]]):
        with sitting(notebook, folder) as run:
            run(*day)
    return cells


def test_the_latest_check_of_an_answer_decides_even_in_a_new_kernel(work, tmp_path):
    right, wrong = work["right"], work["wrong"]
    assert wrong.execution_count < right.execution_count
    assert marks(tmp_path, right, wrong) == marks(tmp_path, wrong, right) == INCORRECT
    assert marks(tmp_path, right, work["starter"]) == CORRECT
    assert marks(tmp_path, work["starter"]) == UNTRIED


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("right", "/ 2", "/ 3", EDITED),
        ("right", "    return", "return", EDITED),
        ("right", "\ncheck", "\nmy_cost = None\ncheck", EDITED),
        ("right", " / 2", "/2  # 一半\r\n\n    # done\n", CORRECT),
        ("wrong", "np.sum(X)", RIGHT, EDITED),
        ("starter", "...", RIGHT, UNCHECKED),
    ],
)
def test_an_edit_after_the_check(name, old, new, expected, work, tmp_path):
    assert marks(tmp_path, retyped(work[name], old, new)) == expected


def test_an_answer_and_its_helper_in_other_cells_than_the_check(work, tmp_path):
    helper, apart, spare = work["helper"], work["apart"], work["spare"]
    assert marks(tmp_path, helper, retyped(apart, "n = 1", "n = 2"), spare) == CORRECT
    assert marks(tmp_path, helper, retyped(apart, "- y", "+ y"), spare) == EDITED
    assert marks(tmp_path, retyped(helper, "/", "*"), apart, spare) == EDITED
    assert marks(tmp_path, work["number"], work["rate"]) == {"alpha": "correct"}
    assert "alpha" not in marks(tmp_path, retyped(work["number"], "5e", "4e"), work["rate"])


def test_a_stamp_does_not_hold_the_answer(work):
    assert "mean" not in json.dumps(work["right"].outputs[0].metadata)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("commit", ["7c462f2", "2e48b78"])
def test_a_copy_that_was_made_and_run_by_a_released_version(commit, language, tmp_path):
    try:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("this copy has no git history")
    old, handed_in = tmp_path / "old", tmp_path / "class"
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(old, filter="data")
    module = "gdlab.cli" if (old / "gdlab/cli.py").exists() else "gdlab.command.cli"
    command = [sys.executable, "-c", f"from {module} import main; main()", handed_in]
    options = ["--lang", language, "--no-launch"]
    subprocess.run(command + options, cwd=old, env=environment(old), check=True)
    first, second = sorted(handed_in.rglob("*.ipynb"))
    lab = nbformat.read(first, 4)
    cells = {cell.id: cell for cell in lab.cells}
    cost, gradient, descent = (cells[f"ex-{name}"] for name in ("cost", "gradient", "descent"))
    spare = code('check("alpha", 5e-5)')
    lab.cells.append(spare)
    cost.source = cost.source.replace("...", RIGHT)
    gradient.source = gradient.source.replace("...", "b, w")
    descent.source = descent.source.replace("...", "X, y)")
    cells["ex-alpha"].source = cells["ex-alpha"].source.replace("...", "1.0")
    opening = [cells[name] for name in ("set-up", "imports", "load") if name in cells]
    with sitting(lab, first.parent, old) as run:
        run(*opening, cost, gradient, descent, spare, cells["ex-alpha"])
    assert "time" not in str([output.get("metadata") for output in cost.outputs])
    nbformat.write(lab, first)
    rows = sheet(handed_in)
    assert rows[first.relative_to(handed_in).as_posix()] == {
        "cost": "correct",
        "gradient": "incorrect",
        "alpha": "incorrect",
        "note": UNCHECKED["note"].replace("cost", "descent"),
    }
    untried = dict.fromkeys(["zscore", "predict", "unscale"], "not attempted")
    assert rows[second.relative_to(handed_in).as_posix()] == untried


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([cell(STARTER, released("○ 尚未作答。"))], UNTRIED),
        ([cell('print(check("cost", f))', new_output("stream", text="1\n✓ Correct."))], CORRECT),
        ([cell(STARTER, new_output("stream", text="✓ my own test"))], UNTRIED),
        ([cell(f'{ANSWER}\n# check("alpha", 1)', released("✓ Correct."))], CORRECT),
        ([cell(f"{STARTER}\ncheck('x', 1)", released("✓ Correct."))], UNTRIED | {"x": "correct"}),
        ([cell("for n in mine: check(n, mine[n])", stamped("cost", "correct"))], CORRECT),
        ([cell(ANSWER, stamped("cost", "correct"), stamped("cost", "incorrect"))], INCORRECT),
        ([cell(ANSWER, stamped("cost", "correct")), cell(STARTER)], CORRECT),
        ([cell(ANSWER, count=3), cell(CHECK, stamped("cost", "correct"), count=2)], UNCHECKED),
        ([cell(ANSWER, count=1), cell(CHECK, stamped("cost", "correct"), count=2)], CORRECT),
        ([cell(ANSWER, error("IndentationError"))], UNCHECKED),
        ([cell(ANSWER, error("NameError"))], UNCHECKED),
        ([cell(ANSWER, released("○ Not attempted."))], UNCHECKED),
        ([cell("check（“cost”，my_cost）", error("SyntaxError"), id="ex-cost")], UNCHECKED),
        ([cell(STARTER), cell(ANSWER.replace(CHECK, ""))], UNCHECKED),
        ([cell(STARTER.replace("    return", "    return X\n    return"))], UNCHECKED),
        ([cell(STARTER, error("NameError"))], UNTRIED),
        ([cell(f"{STARTER}\n{ANSWER}")], UNCHECKED),
        ([cell(STARTER), cell("my_costs = [1]\nmy_cost(X, y, w, b=1)")], UNTRIED),
        ([cell(STARTER.replace("(X, y, w, b)", "(\n    X, y, w, b\n)"))], UNTRIED),
        ([cell(STARTER.replace(CHECK, ""), id="ex-cost")], UNTRIED),
        ([cell('check("cost", ...)', stamped("cost", "not attempted"))], UNTRIED),
    ],
)
def test_the_mark_for_what_was_saved_with_no_time(cells, expected, tmp_path):
    assert marks(tmp_path, *cells) == expected


@pytest.mark.parametrize(
    "body", ["return ...  # here", "pass", "return 0", "raise NotImplementedError()", "e = ...\n e"]
)
def test_a_teachers_exercise_has_a_column_before_anyone_has_tried_it(body, tmp_path):
    source = f"def f(e):\n {body}\n\ncheck(\n '=均方 误差',\n f, cases = [((1,), 2)])"
    assert marks(tmp_path, cell(source)) == {"./=均方 误差": "not attempted"}
    headings = (tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()[0]
    assert headings.startswith('"notebook","cost",') and headings.endswith('误差","note"')


def test_the_totals_count_only_the_notebooks_that_have_the_exercise(tmp_path, capsys):
    chance, expected = random.Random(1), {}
    for student in range(40):
        names = chance.choice([["cost", "alpha"], ["zscore", "my own exercise"]])
        given = {name: chance.choice(["correct", "incorrect", "not attempted"]) for name in names}
        expected[f"{student}/lab.ipynb"] = given
        cells = [cell("", stamped(*mark)) for mark in given.items()]
        save(tmp_path / f"{student}/lab.ipynb", *cells)
    assert sheet(tmp_path) == expected
    printed = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    for name in ["cost", "alpha", "zscore", "my own exercise"]:
        column = [given[name] for given in expected.values() if name in given]
        right, wrong = column.count("correct"), column.count("incorrect")
        assert f"{name} {right} of {len(column)} correct, {wrong} incorrect" in printed


def test_everything_handed_in_gets_a_row_and_hidden_copies_get_none(tmp_path, monkeypatch):
    notebooks = ["a.ipynb.txt", "B.IPYNB", "dora lab1", "eve.json", "fay/x/marks.zip"]
    for name in [*notebooks, ".ipynb_checkpoints/a.ipynb", "__MACOSX/._a.ipynb", "gus/.a"]:
        save(tmp_path / name, cell(ANSWER, stamped("cost", "correct")))
    whole = (tmp_path / "B.IPYNB").read_text()
    (tmp_path / "notepad.ipynb").write_text(whole, encoding="utf-16")
    damaged = ["", whole[:99], "%PDF", "[]", "[" * 10**5, json.dumps({"cells": [{}, 1]})]
    damaged.append(whole.replace("correct", "superb"))
    for place, text in enumerate(damaged):
        (tmp_path / f"{place}.pdf").write_text(text)
    (tmp_path / "work.tar.GZ").write_bytes(b"\x1f\x8b")
    (tmp_path / "marks-2.csv").touch()
    (tmp_path / "film.mp4").write_bytes(bytes(10**6 + 1))
    monkeypatch.setattr(hand_ins, "MOST_MEGABYTES", 1)
    save(tmp_path / "other.ipynb", cell('check("costs", 1)'))
    notes = {f"{place}.pdf": "Unreadable" for place in range(len(damaged))}
    notes |= {"work.tar.GZ": "unpack", "other.ipynb": "none", "gus": "no work", "film.mp4": "1 MB"}
    rows = sheet(tmp_path)
    assert [*rows] == sorted(rows, key=str.casefold)
    for name, word in notes.items():
        assert word in rows.pop(name)["note"]
    assert rows == dict.fromkeys([*notebooks, "notepad.ipynb"], CORRECT)


@pytest.mark.skipif(os.name == "nt", reason="symbolic links need a privilege")
def test_links_and_pipes(tmp_path):
    save(tmp_path / "elsewhere/a.ipynb", cell(STARTER))
    (tmp_path / "elsewhere/up").symlink_to(tmp_path)
    folder = tmp_path / "class"
    folder.mkdir()
    (folder / "linked").symlink_to(tmp_path / "elsewhere")
    (folder / "gone.ipynb").symlink_to(tmp_path / "nowhere")
    os.mkfifo(folder / "pipe")
    rows = sheet(folder)
    assert rows.pop("linked/a.ipynb") == UNTRIED and "A link" in rows.pop("linked/up")["note"]
    assert "cannot be opened" in rows.pop("gone.ipynb")["note"] and [*rows] == ["pipe"]
    set_language("zh")
    assert not any(map(str.isascii, sheet(folder)["gone.ipynb"]["备注"]))


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    names = ["=1+1.ipynb", "+1.ipynb", "-1.ipynb", "@x/a.ipynb", " =1.ipynb", "a,=1;=2.ipynb"]
    for name in names:
        save(tmp_path / name, cell(STARTER))
    set_language("zh")
    rows = sheet(tmp_path)
    assert rows.keys() == {names[-1], *(f"./{name}" for name in names[:-1])}
    assert rows[names[-1]] == {"cost": "未作答"}
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_an_earlier_sheet_is_kept(tmp_path, capsys):
    save(tmp_path / "a.ipynb", cell(STARTER))
    (tmp_path / "marks.csv").write_text("edited")
    write_marks(tmp_path)
    write_marks(tmp_path)
    assert (tmp_path / "marks.csv").read_text() == "edited"
    assert "a.ipynb" in (tmp_path / "marks-2.csv").read_text("utf-8")
    assert str(tmp_path / "marks-3.csv") in capsys.readouterr().out


@pytest.mark.parametrize(("name", "cause"), [("", "no notebook"), ("missing", "not a folder")])
def test_a_wrong_folder_gets_no_sheet(name, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        write_marks(tmp_path / name)
    assert not any(tmp_path.iterdir())
