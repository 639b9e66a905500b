"""Real kernels: import, Run All, memory over 2,000 moves, and a class of 30 on one machine.

python -m benchmarks.classroom
"""

import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import nbformat
import numpy as np
import psutil
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient

from benchmarks.timing import median_ms
from scripts.refresh import NOTEBOOKS

ONE_PLOT = "import numpy as np\nimport matplotlib.pyplot as plt\nplt.plot(np.arange(3))\nplt.show()"
STUDENTS, SECONDS = 30, 30


class Student:
    """A kernel that has run all of notebook 1, and gets the messages that a browser sends."""

    def __init__(self):
        self.manager, self.client = start_new_kernel(cwd=NOTEBOOKS, stderr=subprocess.DEVNULL)
        for cell in nbformat.read(NOTEBOOKS / "01_learning_rate.ipynb", 4).cells:
            if cell.cell_type == "code":
                self.client.execute_interactive(cell.source, output_hook=self._find_slider)

    def _find_slider(self, message):
        if message["msg_type"] == "comm_open":
            content = message["content"]
            if content["data"]["state"]["_model_name"] == "FloatLogSliderModel":
                self.slider = content["comm_id"]

    def move(self):
        """Milliseconds until the kernel has sent the picture and is idle again."""
        state = {"value": 10 ** random.uniform(-8, -5.7)}
        content = {"comm_id": self.slider, "data": {"method": "update", "state": state}}
        start = time.perf_counter()
        self.client.shell_channel.send(self.client.session.msg("comm_msg", content))
        while self.client.get_iopub_msg(timeout=30)["content"].get("execution_state") != "idle":
            pass
        return 1000 * (time.perf_counter() - start)

    def drag(self):
        time.sleep(random.uniform(0, 0.5))
        times = []
        for _ in range(2 * SECONDS):
            times.append(self.move())
            time.sleep(max(0, 0.5 - times[-1] / 1000))
        return times

    def megabytes(self):
        return psutil.Process(self.manager.provisioner.pid).memory_info().rss / 1e6


def run_all(notebook):
    client = NotebookClient(notebook, resources={"metadata": {"path": str(NOTEBOOKS)}})
    client.execute(stderr=subprocess.DEVNULL)


def main():
    imports = ["import numpy, matplotlib.pyplot", "import lab_utils_multi"]
    calls = [partial(subprocess.run, [sys.executable, "-c", code], check=True) for code in imports]
    for code, took in zip(imports, median_ms(*calls), strict=True):
        print(f"{code}: {took:.0f} ms")

    paths = sorted(NOTEBOOKS.glob("*.ipynb"))
    books = [nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(ONE_PLOT)])]
    books += [nbformat.read(path, 4) for path in paths]
    base, *times = median_ms(*(partial(run_all, book) for book in books), repeats=5)
    for path, took in zip(paths, times, strict=True):
        print(f"Run All, {path.name}: {took:.0f} ms, {took / base:.1f}x one plot's {base:.0f} ms")

    students = []
    try:
        students.extend(Student() for _ in range(STUDENTS))
        for moves in (100, 2000):
            for _ in range(moves):
                students[0].move()
            print(f"memory after {moves} more moves: {students[0].megabytes():.1f} MB")
        with ThreadPoolExecutor(STUDENTS) as pool:
            times = np.concatenate(list(pool.map(Student.drag, students)))
        print(
            f"{STUDENTS} students: median {np.median(times):.0f} ms, slowest {times.max():.0f} ms, "
            f"at most {max(student.megabytes() for student in students):.0f} MB each"
        )
    finally:
        for student in students:
            student.client.stop_channels()
            student.manager.shutdown_kernel(now=True)


if __name__ == "__main__":
    main()
