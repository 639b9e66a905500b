import errno
import json
import re
from pathlib import Path

import nbformat
import pytest

from gdlab.command.arguments import parse, split_folder
from gdlab.command.cli import main
from gdlab.inputs import resources
from tests.browser import ROOT

FIRST = "01_learning_rate.ipynb"
CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def copy(capsys):
    def run(*arguments):
        main([*arguments, "--no-launch"])
        return capsys.readouterr().out

    return run


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """A lesson of one notebook, which a test can change."""
    monkeypatch.setattr(resources, "bundled", lambda name: tmp_path)
    write(tmp_path / FIRST, "one", "two")
    return tmp_path / FIRST


def write(path, *sources):
    Path(path).parent.mkdir(exist_ok=True)
    cells = list(map(nbformat.v4.new_code_cell, sources))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def refusal(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(arguments))
    return stop.value.code


@pytest.mark.parametrize(("language", "edition"), [("en", ""), ("zh", "zh")])
def test_a_copy_is_the_lesson_without_its_outputs(copy, language, edition):
    copy("我的 lab", "--lang", language)
    sources = sorted((ROOT / "notebooks" / edition).glob("*.ipynb"))
    assert sorted(path.name for path in Path("我的 lab", edition).iterdir()) == [
        path.name for path in sources
    ]
    for source in sources:
        made = nbformat.read(Path("我的 lab", edition, source.name), 4)
        nbformat.validate(made)
        expected = nbformat.read(source, 4)
        assert any(cell.get("outputs") for cell in expected.cells)
        for cell in expected.cells:
            if cell.cell_type == "code":
                cell.update(outputs=[], execution_count=None)
        assert made.cells == expected.cells


def test_a_new_folder_is_announced_once(copy, tmp_path):
    assert f"Made a new folder, {tmp_path / 'gdlab-notebooks'}," in copy()
    assert "new folder" not in copy()


@pytest.mark.parametrize("content", [b"", b'{"cells": [', b"[]", b"{}", b"\xff\xfe\x00"])
def test_what_is_no_notebook_is_kept_and_named(copy, content):
    Path(FIRST).write_bytes(content)
    assert copy(".").count("cannot be read as a notebook") == 1
    assert Path(FIRST).read_bytes() == content and Path("02_feature_scaling.ipynb").exists()


def test_only_a_changed_lesson_is_announced_and_the_advice_works(copy, lesson):
    copy("mine")
    mine = Path("mine", FIRST)
    edited = nbformat.read(mine, 4)
    edited.cells = [nbformat.v4.new_code_cell("my work")]
    nbformat.write(edited, mine)
    write(lesson, "one", "two")  # new ids, the same lesson
    assert copy("mine") == f"Kept your {mine.resolve()}\n"
    write(lesson, "one", "three")
    assert "The lesson has changed" in copy("mine")
    old = mine.rename("mine/old.ipynb")
    assert "Copied" in copy("mine") and "has changed" not in copy("mine")
    assert nbformat.read(mine, 4).cells[1].source == "three"
    assert nbformat.read(old, 4) == edited


def test_a_notebook_that_is_no_copy_is_not_called_outdated(copy, lesson):
    write(f"mine/{FIRST}", "my work")
    assert "has changed" not in copy("mine")


def test_a_forgotten_lang_is_mentioned_in_both_languages_if_there_is_chinese_work(copy, tmp_path):
    Path("mine/zh").mkdir(parents=True)
    assert not CHINESE.search(copy("mine"))
    assert "--lang" not in copy("mine", "--lang", "zh") + copy("mine", "--lang", "en")
    english, chinese = copy("mine").splitlines()[-2:]
    assert not CHINESE.search(english) and CHINESE.search(chinese)
    assert all(str(tmp_path / "mine/zh") in line for line in (english, chinese))
    assert all("--lang zh" in line for line in (english, chinese))


def test_a_failed_copy_leaves_nothing_to_keep(copy, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("{")
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_the_disk)
        assert "the disk is full" in refusal("mine", "--no-launch")
    assert list(Path("mine").iterdir()) == []
    copy("mine")
    assert json.loads(Path("mine", FIRST).read_bytes())["cells"]


def test_a_folder_that_cannot_be_made():
    Path("file").touch()
    assert "Name another folder" in refusal("file", "--no-launch")
    assert "同名" in refusal("file", "--no-launch", "--lang", "zh")


@pytest.mark.parametrize(
    ("arguments", "folder", "for_jupyter"),
    [
        ("--port 8890", None, "--port 8890"),
        ("--port 8890 mine", "mine", "--port 8890"),
        ("--no-browser mine --port=8890", "mine", "--no-browser --port=8890"),
        ("mine --lang zh --ServerApp.port 1", "mine", "--ServerApp.port 1"),
        ("./zh", "./zh", ""),
    ],
)
def test_other_options_go_to_jupyterlab(arguments, folder, for_jupyter):
    assert split_folder(parse(arguments.split())[1]) == (folder, for_jupyter.split())


@pytest.mark.parametrize(
    "arguments",
    ["zh", "中文", "--zh", "-lang zh", "--language=zh", "lang zh", "--lang", "--lang cn", "a ZH"],
)
def test_a_misspelt_language_is_answered_in_both_and_makes_no_folder(arguments, tmp_path):
    english, chinese = refusal(*arguments.split(), "--no-launch").splitlines()
    assert "write --lang zh" in english and CHINESE.search(chinese)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "arguments",
    [
        "my lab",
        "--marks",
        "--marks=",
        "--marks a b",
        "--marks a --export b",
        "--export a --port=1",
        "--no-launch=1",
    ],
)
def test_mistakes_are_told_in_the_chosen_language(arguments, tmp_path):
    assert not CHINESE.search(refusal(*arguments.split()).splitlines()[0])
    assert CHINESE.search(refusal(*arguments.split(), "--lang", "zh").splitlines()[0])
    assert list(tmp_path.iterdir()) == []


def test_help_is_in_the_chosen_language(capsys):
    assert refusal("--help") is None and capsys.readouterr().out.startswith("Usage")
    assert refusal("-h", "--lang=zh") is None and capsys.readouterr().out.startswith("用法")


def test_marks(copy, capsys):
    assert CHINESE.search(refusal("--marks", "absent", "--lang", "zh"))
    copy("class")
    main(["--marks", "class"])
    assert FIRST in Path("class/marks.csv").read_text("utf-8-sig")


def test_with_ipywidgets_7_the_lab_says_what_to_install_and_does_not_open(tmp_path, monkeypatch):
    monkeypatch.setattr("gdlab.command.launch.version", lambda package: "7.7.1")
    with pytest.raises(SystemExit, match="pip install --upgrade ipywidgets"):
        main([str(tmp_path)])
