"""What an export writes. test_page.py opens the pages in a browser."""

import base64
import errno
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from nbformat.v4 import new_output, new_raw_cell

from gdlab.command.pages import export_pages
from gdlab.wording.language import InputError, set_language
from lab_utils_multi import solution
from tests.teacher import GDLAB, IMPORTS, code, environment, gdlab, prose, read_page, save

FOLD = "<details><summary>Answer</summary>\n\n{}\n\n</details>"
STALE = [new_output("stream", text="stale"), new_output("error", ename="Stale", evalue="")]
ODD_NAME = "<!--<script></script>"
ODDLY_NAMED = f"explore_prediction(X[:, :1], y, [{ODD_NAME!r}])"
OWN = 'def my_half(x):\n    return ...\n\ncheck("cost", my_half, cases=[((2,), 1)])'


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    home = tmp_path_factory.mktemp("我的 lab")
    (home / "beside.txt").write_text("fresh")
    save(
        home / "lab #1.ipynb",
        prose("Hello\n\n## A & B\n\n[Next](./中文.ipynb#top) [data](beside.txt)", id="title"),
        code(f"{IMPORTS}\nimport matplotlib.pyplot as plt", id="set-up"),
        code("print(open('beside.txt').read(), '<b>')", id="read", outputs=STALE),
        new_raw_cell("raw text"),
        code("hidden = 7", "notebook-only"),
        code("import warnings\nwarnings.warn('my home')\nhidden", id="uses"),
        code("plt.plot([1, 2]);", id="plot"),
        code("import ipywidgets\nipywidgets.interact(lambda a=1: None);", id="widget"),
        code("print(1)\ndisplay(solution('cost'))\nprint(2)", id="order"),
        code("1 / 0", "raises-exception", id="meant"),
        code('print("a")\nmy_alpha = ...\ncheck(\n    "alpha",\n    my_alpha,\n)', id="ex-alpha"),
        code('check("cost", ...)\nbetween = 1\ncheck("gradient", ...)\nlast = 2', id="two"),
        code(OWN, id="own"),
        code(f"X, y = load_house_data()\nplot_features(X, y)\n{ODDLY_NAMED}", id="wide"),
        code('def my_gap(x):\n\ncheck("gap", my_gap, cases=[((2,), 1)])', id="broken"),
        prose(f"{FOLD.format('Why')}\n\nGuess.\n\n{FOLD.format('Up.')}", id="guess"),
        prose("Press it.", "notebook-only"),
        code("between = 1"),
        code("print(6 * 7)", "answer", id="first"),
        prose("It rose.", "answer"),
        code("print(8 * 8)", "answer"),
        prose(f"{FOLD.format('Aside')}\n\nGuess again.", id="unfolded"),
        code("print(9 * 9)", "answer", id="second"),
        code("1 / 0", "notebook-only"),
    )
    chinese = code(f"{IMPORTS}\nset_language('zh')", id="set-up")
    collapsed = code("print(5 * 5)", id="collapsed")
    collapsed.metadata.jupyter = {"source_hidden": True}
    save(home / "中文.ipynb", chinese, collapsed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MPLBACKEND", "agg")
        said = gdlab("--export", home / "pages", home / "lab #1.ipynb", home / "中文.ipynb")
    return said, read_page(home / "pages/lab #1.html"), read_page(home / "pages/中文.html")


@pytest.fixture
def page(exported):
    return exported[1]


@pytest.fixture
def no_kernel(monkeypatch):
    monkeypatch.setattr("gdlab.command.pages.run_lessons", lambda *_: None)


def words(part):
    return " ".join(part.text.split())


def printed(part):
    return [words(block) for block in part.select(".printed")]


def test_every_output_is_from_a_fresh_run_in_the_notebooks_folder(page):
    assert printed(page.find(id="read")) == ["fresh <b>"]
    assert printed(page.find(id="uses")) == ["7"]
    assert page.select_one("#plot figure img")["src"].startswith("data:image/png;base64,iVBOR")
    assert "only in the notebook" in page.find(id="widget").text
    assert words(page.find(id="order")).endswith(f"1 {' '.join(solution('cost').split())} 2")
    assert printed(page.find(id="meant")) == ["ZeroDivisionError: division by zero"]
    assert not any(text in page.text for text in ["raw text", "hidden = 7", "Press it."])


def test_only_the_labs_exercises_have_a_solution_and_none_has_feedback(exported):
    said, page, _ = exported
    alpha = page.find(id="ex-alpha")
    assert words(alpha.pre) == 'print("a") my_alpha = ...' and printed(alpha) == ["a"]
    assert alpha.details.pre.text.strip() == solution("alpha").strip()
    assert words(page.find(id="two").pre) == "between = 1 last = 2"
    assert page.find(id="own").text.strip() == OWN
    assert "Error" not in page.find(id="broken").text
    assert said.count("IndentationError") == 1 and "stock" not in said


def test_only_a_wide_figure_is_stretched_and_cut(page):
    assert page.select("#wide figure.wide .piece") and not page.select("#plot :is(.wide, .piece)")


def test_a_features_name_stays_text_in_an_explorer(page):
    form = page.select_one("#wide .explorer")
    assert form.select_one(".slider span").text == ODD_NAME and "<!" not in form.script.string
    assert json.loads(form.script.string)["knobs"][0]["label"] == ODD_NAME


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_lack_of_a_chinese_font_is_told_for_a_chinese_page(language, tmp_path):
    lose_font = "import sys\nsys.modules['gdlab.export.recording'].cjk_font = lambda: None"
    cell = code(f"{IMPORTS}\nset_language({language!r})\n{lose_font}")
    said = gdlab("--export", tmp_path, save(tmp_path / "a.ipynb", cell))
    assert ("No font here" in said) == (language == "zh")


def test_answer_cells_go_inside_the_fold_that_ends_their_question(page):
    assert words(page.find(id="guess")) == "Answer Why Guess."
    assert words(page.select_one("#first > .highlight")) == "print(6 * 7)"
    assert words(page.select_one("#first > details")) == "Answer Up. 42 It rose. print(8 * 8) 64"
    assert words(page.find(id="unfolded")) == "Answer Aside Guess again."
    assert words(page.select_one("#second > details")) == "Answer 81"
    assert not page.select("details[open]")


def test_pages_link_to_each_other_and_each_is_in_its_notebooks_language(exported):
    _, english, chinese = exported
    assert (english.title.text, chinese.title.text) == ("A & B", "中文")
    assert [link["href"] for link in english.select("a")] == ["%E4%B8%AD%E6%96%87.html"] * 3
    assert chinese.nav.a["href"] == "lab%20%231.html"
    assert (english.html["lang"], chinese.html["lang"]) == ("en", "zh-Hans")
    assert [fold.text for fold in chinese.select("summary")] == ["准备代码", "代码"]
    assert words(chinese.select_one("#collapsed > .printed")) == "25"


@pytest.mark.parametrize(
    ("source", "cause"),
    [("x = 1\nX_train", "NameError: name 'X_train'"), ("x = 1\nos._exit(1)", "Python stopped")],
)
def test_a_failing_cell_is_named_and_stops_every_notebook(source, cause, tmp_path):
    bad = save(tmp_path / "bad.ipynb", prose(""), code("import os"), code(source), code("1 / 0"))
    endless = save(tmp_path / "endless.ipynb", code("import time; time.sleep(600)"))
    done = subprocess.run(
        [*GDLAB, "--export", tmp_path / "out", bad, endless], env=environment(), capture_output=True
    )
    place, error, _ = done.stderr.decode().splitlines()
    assert place == f"{bad}, cell 3 from the top (x = 1):" and cause in error
    assert done.returncode == 1 and not any((tmp_path / "out").iterdir())


@pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals")
def test_ctrl_c_stops_the_kernel_and_gives_no_traceback(tmp_path):
    source = "import os, time\nos.mkdir(f'pid-{os.getpid()}')\ntime.sleep(600)"
    export = subprocess.Popen(
        [*GDLAB, "--export", tmp_path / "out", save(tmp_path / "a.ipynb", code(source))],
        env=environment(),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (running := [*tmp_path.glob("pid-*")]) and export.poll() is None:
        time.sleep(0.05)
    export.send_signal(signal.SIGINT)
    [said] = export.communicate(timeout=60)[1].decode().splitlines()
    assert said.startswith("Stopped before finishing")
    with pytest.raises(ProcessLookupError):
        os.kill(int(running[0].name.removeprefix("pid-")), 0)


def as_page(folder, cell):
    export_pages(folder, "en", [save(folder / "lab/a.ipynb", cell)])
    return read_page(folder / "a.html").main


def test_pictures_are_embedded_however_they_were_added(tmp_path, no_kernel):
    (tmp_path / "我的 car.jpg").write_bytes(b"file")
    markdown = (
        '![α = 9e-7](<../我的 car.jpg>) <img src="../我的 car.jpg?1"> ![](<attachment:a b.png>) '
        "![](https://example.org/9e-7.png)"
    )
    pasted = {"a b.png": {"image/png": base64.b64encode(b"pasted").decode()}}
    images = as_page(tmp_path, prose(markdown, attachments=pasted)).select("img")
    assert images[0]["alt"] == "α = 9e-7"
    assert [image["src"] for image in images] == [
        *["data:image/jpeg;base64,ZmlsZQ=="] * 2,
        "data:image/png;base64,cGFzdGVk",
        "https://example.org/9e-7.png",
    ]


@pytest.mark.parametrize("address", ["gone.png", "attachment:gone.png", "a.ipynb"])
def test_a_missing_picture_is_named(address, tmp_path, no_kernel):
    with pytest.raises(InputError, match=rf"cell 1 .*\n  There is no picture at {address}"):
        as_page(tmp_path, prose(f"![]({address})"))


def test_formulas_are_drawn_wherever_jupyter_would_set_them(tmp_path, no_kernel):
    rows = r"\begin{matrix}a \qquad b\end{matrix}"
    markdown = (
        f"$a<b$, `$code$` and \\$5 or \\$6.\n\n$$x \\qquad\\qquad y$$\n\n{rows}\n\n"
        "<details><summary>Why $2/\\lambda$?</summary>\n\n$z$ $\\text{价格}$ $\\frac{<b$\n\n"
        '</details>\n\n<div class="notebook-only">\n\nPress.\n\n</div>'
    )
    page = as_page(tmp_path, prose(markdown))
    drawn = [svg["aria-label"] for svg in page.select("svg")]
    assert drawn == ["a<b", "x", "y", rows, r"2/\lambda", "z"]
    assert "$code$ and $5 or $6." in page.text and "Press" not in page.text
    assert page.select_one(".unbroken:has(svg)").text == ","
    assert page.math.text == "价格" and page.details.code.text == r"\frac{<b"


def test_a_notebook_saved_with_no_ids_and_a_byte_order_mark(tmp_path, no_kernel):
    saved = {"cells": [{"cell_type": "markdown", "source": ["a\n", "b"]}]}
    (tmp_path / "a.ipynb").write_text(json.dumps(saved), "utf-8-sig")
    export_pages(tmp_path, "zh", [tmp_path / "a.ipynb"] * 2)
    page = read_page(tmp_path / "a.html")
    assert (words(page.main), page.html["lang"]) == ("a b", "zh-Hans")


def test_what_cannot_work_is_refused_before_anything_runs(tmp_path, monkeypatch):
    monkeypatch.setattr("gdlab.command.pages.run_lessons", lambda *_: pytest.fail("it ran"))
    good, twin = save(tmp_path / "a.ipynb"), save(tmp_path / "zh/A.ipynb")
    (tmp_path / "cars.csv").write_text("a,b")
    for folder, notebooks, cause in [
        (good, [], "folder for the pages first"),
        (tmp_path, [tmp_path / "zh"], "is not a file"),
        (tmp_path, [tmp_path / "cars.csv"], "cannot be read as a notebook"),
        (tmp_path, [good, twin], "both become a.html"),
        (tmp_path / "cars.csv", [good], "Cannot write to"),
    ]:
        with pytest.raises(InputError, match=cause):
            export_pages(folder, "en", notebooks)

    def refuse(**_):  # root, who runs CI, may write anywhere
        raise PermissionError(errno.EACCES, "")

    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    with pytest.raises(InputError, match="permission denied"):
        export_pages(tmp_path, "en", [good])


def test_with_no_notebook_named_it_says_that_these_are_the_stock_labs(tmp_path, no_kernel, capsys):
    set_language("zh")
    export_pages(tmp_path, "zh")
    assert "自带的实验" in capsys.readouterr().out and len([*tmp_path.glob("zh/*.html")]) == 2


def test_only_an_unchanged_export_is_replaced_and_only_by_a_whole_one(
    tmp_path, monkeypatch, no_kernel
):
    def fill_the_disk(path, content):
        path.write_text("<")
        raise OSError(errno.ENOSPC, "")

    as_page(tmp_path, prose("old"))
    assert words(as_page(tmp_path, prose("new"))) == "new"
    path = tmp_path / "a.html"
    whole = path.read_text("utf-8")
    with monkeypatch.context() as patch, pytest.raises(InputError, match="the disk is full"):
        patch.setattr(Path, "write_bytes", fill_the_disk)
        as_page(tmp_path, prose("newer"))
    assert path.read_text("utf-8") == whole and len([*tmp_path.iterdir()]) == 2
    for mine in (whole.replace("new", "edited"), "my own page", ""):
        path.write_text(mine, "utf-8")
        with pytest.raises(InputError, match="a.html is not an unchanged page"):
            as_page(tmp_path, prose("newer"))
        assert path.read_text("utf-8") == mine
