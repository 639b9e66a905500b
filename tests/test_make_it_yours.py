"""The whole of docs/make-it-yours.md, with its own commands and cells."""

import re
import shutil

import nbformat
import numpy as np

from tests.browser import ROOT
from tests.teacher import code, gdlab, prose, read_page, read_sheet, sitting

GUIDE = (ROOT / "docs/make-it-yours.md").read_text("utf-8")
FIRST = "01_learning_rate.ipynb"


def write_cars(path):
    chance = np.random.default_rng(0)
    weight, power = chance.uniform(800, 2200, 37), chance.uniform(50, 200, 37)
    mpg = 50 - weight / 90 - power / 20 + chance.normal(size=37)
    np.savetxt(path, np.c_[weight, power, mpg], "%.1f", ",", header="kg,hp,mpg", comments="")


def test_a_teachers_version_is_handed_out_exported_and_marked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    begin, opens, export, mark = (
        line.split() for line in re.findall(r"(?m)^python start\.py (.+)", GUIDE)
    )
    data, exercise = map(code, re.findall(r"(?s)```python\n(.+?)```", GUIDE))
    mine = tmp_path / "my-lab"

    gdlab(*begin, "--no-launch")
    write_cars(mine / "cars.csv")
    shutil.copy(ROOT / "docs/race.png", mine / "car.png")
    lab = nbformat.read(mine / FIRST, 4)
    cells = {cell.id: cell for cell in lab.cells}
    explorer = code("explore_one_weight(X_train[:, 0], y_train, target_name=target)")
    lab.cells = [lab.cells[0], cells["set-up"], prose("![A car](car.png)"), data]
    lab.cells += [explorer, cells["ex-cost"], exercise]
    nbformat.write(lab, mine / FIRST)

    for student, answer in [
        ("ann", "np.sqrt(np.mean((predicted - real) ** 2))"),
        ("bo", "real[0]"),
    ]:
        home = shutil.copytree(mine, tmp_path / student / "my-lab")
        monkeypatch.chdir(home.parent)
        said = gdlab(*opens, "--no-launch")
        assert f"Kept your {home / FIRST}" in said and "has changed" not in said
        work = nbformat.read(home / FIRST, 4)
        work.cells[-1].source = work.cells[-1].source.replace("...", answer)
        with sitting(work, home) as run:
            run(*work.cells)
        outputs = [output for cell in work.cells for output in cell.get("outputs", [])]
        assert [output.evalue for output in outputs if "evalue" in output] == []
        (tmp_path / "homework").mkdir(exist_ok=True)
        nbformat.write(work, tmp_path / "homework" / f"{student}.ipynb")

    monkeypatch.chdir(tmp_path)
    gdlab(*export)
    page = read_page(tmp_path / "pages/01_learning_rate.html")
    assert "37" in page.find(id=data.id).select_one(".printed").text
    assert page.find(id=explorer.id).select(".explorer")
    assert page.find(alt="A car")["src"].startswith("data:image/png")
    assert page.find(id="ex-cost").details and not page.find(id=exercise.id).details

    gdlab(*mark)
    assert read_sheet(tmp_path / "homework") == {
        "ann.ipynb": {"cost": "not attempted", "rmse": "correct"},
        "bo.ipynb": {"cost": "not attempted", "rmse": "incorrect"},
    }
