"""Small notebooks of a teacher's or a student's own, and the `gdlab` command run on them."""

import csv
import os
import subprocess
import sys
from contextlib import contextmanager

import nbformat
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.browser import ROOT

GDLAB = [sys.executable, "-m", "gdlab"]
IMPORTS = "import numpy as np\nfrom lab_utils_multi import *"


def code(source, *tags, **more):
    return new_code_cell(source, metadata={"tags": list(tags)}, **more)


def prose(source, *tags, **more):
    return new_markdown_cell(source, metadata={"tags": list(tags)}, **more)


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def environment(root=ROOT):
    return os.environ | {"PYTHONPATH": str(root), "PYTHONUTF8": "1"}


def gdlab(*arguments):
    """In a process of its own, since Playwright leaves an event loop running in this one."""
    done = subprocess.run(
        [*GDLAB, *arguments], env=environment(), capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@contextmanager
def sitting(notebook, folder, root=ROOT):
    """A new kernel. Gives a function that runs cells of the notebook, in any order."""
    client = NotebookClient(notebook, allow_errors=True)

    def run(*cells):
        for cell in cells:
            client.execute_cell(cell, notebook.cells.index(cell))

    with client.setup_kernel(cwd=folder, env=environment(root)):
        yield run


def read_page(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def read_sheet(folder):
    """For each row, its cells that are not empty, by heading."""
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        (_, *headings), *rows = csv.reader(file)
    return {
        name: {heading: text for heading, text in zip(headings, row, strict=True) if text}
        for name, *row in rows
    }
