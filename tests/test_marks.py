import csv
import json
import os
import random

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook, new_output

from gdlab.command.marks import write_marks
from gdlab.wording.language import InputError, set_language
from tests.browser import ROOT

EXERCISES = ["cost", "gradient", "descent", "alpha", "zscore", "predict", "unscale"]
ANSWER = 'def my_cost(X, y, w, b):\n    return 1\n\n\ncheck("cost", my_cost)'
STARTER = ANSWER.replace("1", "...")


def stamped(name, status):
    return new_output("display_data", metadata={"gdlab": {"exercise": name, "status": status}})


def released(text):
    return new_output("execute_result", {"text/plain": text})


def error(kind):
    return new_output("error", ename=kind, evalue="", traceback=[])


def cell(source, *outputs, **more):
    return new_code_cell(source, outputs=list(outputs), **more)


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)


def sheet(folder):
    write_marks(folder)
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {name: row for name, *row in csv.reader(file)}


@pytest.mark.parametrize("edition", ["", "zh"])
def test_a_lab_that_a_student_really_ran(edition, tmp_path):
    folder = ROOT / "notebooks" / edition
    lab = nbformat.read(folder / "01_learning_rate.ipynb", 4)
    cells = {cell.id: cell for cell in lab.cells if cell.cell_type == "code"}
    for name, old, new in [
        ("ex-cost", "...", "np.mean((X @ w + b - y) ** 2) / 2"),
        ("ex-gradient", "...", "b, w"),
        ("ex-descent", "):", ")"),
    ]:
        cells[name].source = cells[name].source.replace(old, new)
    lab.cells = list(cells.values())
    lab.cells = lab.cells[: lab.cells.index(cells["ex-descent"]) + 1] + [cells["ex-alpha"]]
    NotebookClient(lab, allow_errors=True, resources={"metadata": {"path": folder}}).execute()
    nbformat.write(lab, tmp_path / "张三 final (2).ipynb")
    assert sheet(tmp_path) == {
        "notebook": [*EXERCISES, "note"],
        "张三 final (2).ipynb": ["correct", "incorrect", "incorrect", "not attempted", *[""] * 4],
    }


@pytest.mark.parametrize(
    ("cells", "mark"),
    [
        ([cell(ANSWER, released("✓ Correct. Your function gives"))], "correct"),
        ([cell(ANSWER, released("✓ 正确。 你的函数"))], "correct"),
        ([cell(ANSWER, released("✗ Not yet. J should be"))], "incorrect"),
        ([cell(ANSWER, released("✗ 还不对。 J 应当是"))], "incorrect"),
        ([cell(STARTER, released("○ 尚未作答。"))], "not attempted"),
        ([cell('print(check("cost", f))', new_output("stream", text="1\n✓ Correct."))], "correct"),
        ([cell(STARTER, new_output("stream", text="✓ my own test"))], "not attempted"),
        ([cell(f'{ANSWER}\n# check("alpha", 1)', released("✓ Correct."))], "correct"),
        ([cell(f"{STARTER}\ncheck('alpha', 1)", released("✓ Correct."))], "not attempted"),
        ([cell("for n in mine: check(n, mine[n])", stamped("cost", "correct"))], "correct"),
        ([cell(ANSWER, stamped("cost", "correct"), stamped("cost", "incorrect"))], "correct"),
        ([cell(ANSWER, stamped("cost", "correct")), cell(STARTER)], "correct"),
        ([cell(ANSWER, error("IndentationError"))], "incorrect"),
        ([cell("check（“cost”，my_cost）", error("SyntaxError"), id="ex-cost")], "incorrect"),
        ([cell(STARTER, error("NameError"))], "not attempted"),
        ([cell(STARTER)], "not attempted"),
    ],
)
def test_the_mark_for_what_was_saved(cells, mark, tmp_path):
    save(tmp_path / "a.ipynb", *cells)
    assert sheet(tmp_path)["a.ipynb"][0] == mark


@pytest.mark.parametrize("outputs", [[], [error("NameError")], [released("○ Not attempted.")]])
def test_an_answer_with_no_saved_check_is_not_called_unattempted(outputs, tmp_path):
    save(tmp_path / "a.ipynb", cell(ANSWER, *outputs))
    mark, *_, note = sheet(tmp_path)["a.ipynb"]
    assert (mark, note) == ("", "Edited, but saved with no check of an answer: cost.")


def test_the_totals_count_only_the_notebooks_that_have_the_exercise(tmp_path, capsys):
    chance, expected = random.Random(1), {}
    for student in range(40):
        names = chance.choice([EXERCISES[:4], EXERCISES[4:]])
        marks = {name: chance.choice(["correct", "incorrect", "not attempted"]) for name in names}
        expected[f"{student}/lab.ipynb"] = [marks.get(name, "") for name in EXERCISES] + [""]
        cells = [cell(STARTER.replace("cost", name), stamped(name, marks[name])) for name in names]
        save(tmp_path / f"{student}/lab.ipynb", *cells)
    assert sheet(tmp_path) == {"notebook": [*EXERCISES, "note"], **expected}
    printed = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    for name, column in zip(EXERCISES, zip(*expected.values(), strict=True), strict=False):
        right, wrong, have = (
            column.count("correct"),
            column.count("incorrect"),
            40 - column.count(""),
        )
        assert f"{name} {right} of {have} correct, {wrong} incorrect" in printed


def test_every_file_handed_in_gets_a_row_and_hidden_copies_get_none(tmp_path):
    for name in ["a.ipynb.txt", "B.IPYNB", ".ipynb_checkpoints/a.ipynb", "__MACOSX/._a.ipynb"]:
        save(tmp_path / name, cell(ANSWER, stamped("cost", "correct")))
    whole = (tmp_path / "B.IPYNB").read_text()
    (tmp_path / "notepad.ipynb").write_text(whole, encoding="utf-16")
    damaged = ["", whole[:99], "<html>", "[]", "[" * 10**5, json.dumps({"cells": [{}, 1]})]
    for place, text in enumerate(damaged):
        (tmp_path / f"{place}.ipynb").write_text(text)
    (tmp_path / "work.zip").touch()
    save(tmp_path / "other.ipynb", cell('check("costs", 1)'))
    rows = sheet(tmp_path)
    assert all(rows.pop(f"{place}.ipynb")[-1].startswith("Unreadable") for place in range(6))
    assert "unpacked" in rows.pop("work.zip")[-1] and "none" in rows.pop("other.ipynb")[-1]
    right = dict.fromkeys(["a.ipynb.txt", "B.IPYNB", "notepad.ipynb"], "correct")
    assert {name: row[0] for name, row in rows.items()} == {"notebook": "cost", **right}


@pytest.mark.skipif(os.name == "nt", reason="symbolic links need a privilege")
def test_a_file_that_cannot_be_opened(tmp_path):
    (tmp_path / "gone.ipynb").symlink_to(tmp_path / "nowhere")
    assert "cannot be opened" in sheet(tmp_path)["gone.ipynb"][-1]
    (tmp_path / "marks.csv").unlink()
    set_language("zh")
    assert not any(map(str.isascii, sheet(tmp_path)["gone.ipynb"][-1]))


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    names = ["=1+1.ipynb", "+1.ipynb", "-1.ipynb", "@x/a.ipynb", " =1.ipynb", "a,=1;=2.ipynb"]
    for name in names:
        save(tmp_path / name, cell(STARTER))
    set_language("zh")
    rows = sheet(tmp_path)
    assert rows.keys() == {"笔记本", names[-1], *(f"./{name}" for name in names[:-1])}
    assert rows[names[-1]][0] == "未作答"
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
