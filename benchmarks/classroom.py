"""Import, Run All, memory over 2,000 moves, and a class of 30 on one real JupyterHub.

python -m benchmarks.classroom [STUDENTS]

It needs the hub's proxy on PATH: npm install -g configurable-http-proxy
"""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
import psutil
from nbclient import NotebookClient

from benchmarks.student import Student
from benchmarks.timing import median_ms
from gdlab.inputs.resources import bundled
from tests.hub import jupyterhub

NOTEBOOKS = bundled("notebooks")
ONE_PLOT = "import numpy as np\nimport matplotlib.pyplot as plt\nplt.plot(np.arange(3))\nplt.show()"
STUDENTS, SECONDS = 30, 15
ARRIVING_TOGETHER = 4


def run_all(notebook):
    client = NotebookClient(notebook, resources={"metadata": {"path": str(NOTEBOOKS)}})
    client.execute(stderr=subprocess.DEVNULL)


def time_one_learner():
    imports = ["import numpy, matplotlib.pyplot", "import lab_utils_multi"]
    calls = [partial(subprocess.run, [sys.executable, "-c", code], check=True) for code in imports]
    for code, took in zip(imports, median_ms(*calls, repeats=3), strict=True):
        print(f"{code}: {took:.0f} ms")

    paths = sorted(NOTEBOOKS.glob("*.ipynb"))
    books = [nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(ONE_PLOT)])]
    books += [nbformat.read(path, 4) for path in paths]
    base, *times = median_ms(*(partial(run_all, book) for book in books), repeats=3)
    for path, took in zip(paths, times, strict=True):
        print(f"Run All, {path.name}: {took:.0f} ms, {took / base:.1f}x one plot's {base:.0f} ms")


def family(hub):
    """The hub, its proxy, and every student's server and kernel."""
    process = psutil.Process(hub.pid)
    return [process, *process.children(recursive=True)]


def megabytes(processes, kind="rss"):
    """A page that several processes share counts once in "pss", and for each in "rss"."""
    return sum(getattr(process.memory_full_info(), kind) for process in processes) / 1e6


def memory_over_moves(student, kernel):
    for moves in (100, 2000):
        for _ in range(moves):
            student.move()
        print(f"A kernel after {moves} more moves: {megabytes([kernel]):.1f} MB")


def time_a_class(hub, names):
    print(f"The hub and its proxy alone: {megabytes(family(hub), 'pss'):.0f} MB")
    first = Student(hub, names[0])
    print(f"1 student, 2 moves a second: median {np.median(first.drag(5)):.0f} ms")
    print(f"1 student, no pauses: median {np.median([first.move() for _ in range(100)]):.0f} ms")
    (kernel,) = (process for process in family(hub) if "ipykernel_launcher" in process.cmdline())

    start = time.perf_counter()
    with ThreadPoolExecutor(ARRIVING_TOGETHER) as pool:
        meanwhile = pool.submit(memory_over_moves, first, kernel)
        students = [first, *pool.map(partial(Student, hub), names[1:])]
        print(f"All have started a server and run lab 1 after {time.perf_counter() - start:.0f} s")
        meanwhile.result()
        list(pool.map(Student.connect, students))

    psutil.cpu_percent()
    with ThreadPoolExecutor(len(students)) as pool:
        times = np.concatenate(list(pool.map(lambda student: student.drag(SECONDS), students)))
    print(
        f"{len(students)} students, 2 moves a second each: median {np.median(times):.0f} ms, "
        f"95% within {np.percentile(times, 95):.0f} ms, slowest {times.max():.0f} ms; "
        f"{psutil.cpu_count()} cores {psutil.cpu_percent():.0f}% busy"
    )
    shared, apart = (megabytes(family(hub), kind) / len(students) for kind in ("pss", "rss"))
    print(f"Memory for each student, all counted: {shared:.0f} MB (PSS), {apart:.0f} MB (RSS)")


def main(students=STUDENTS):
    time_one_learner()
    names = [f"student{place}" for place in range(int(students))]
    with tempfile.TemporaryDirectory() as scratch, jupyterhub(Path(scratch), names) as hub:
        time_a_class(hub, names)


if __name__ == "__main__":
    main(*sys.argv[1:])
