"""From `python start.py` to the first slider's picture, against `jupyter lab` and one plot.

python -m benchmarks.starting

Both use the .venv of start.py, which is installed first if need be, and a browser that is open.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from gdlab.command.environment import PYTHON
from tests.browser import OFFLINE_JUPYTER, PANEL, QUIET_CHROMIUM, ROOT, chromium, command
from tests.teacher import code, save

ROUNDS = 9
OPTIONS = ["--no-browser", "--allow-root", "--expose-app-in-browser", *OFFLINE_JUPYTER]
ADDRESS = re.compile(r"(http://(?:localhost|127\.0\.0\.1):\d+)\S*(\?token=\w+)")
READY = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2, 3]);"
STAGES = ("server", "notebook", "picture", "in all")


def timed_start(browser, start, notebook, picture):
    """The seconds of each stage. The code cells are run up to the first explorer, if any."""
    cells = json.loads(notebook.read_bytes())["cells"]
    with tempfile.TemporaryDirectory() as home, browser.new_page() as page:
        own = {f"JUPYTER_{kind}_DIR": f"{home}/{kind}" for kind in ("CONFIG", "DATA", "RUNTIME")}
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        times = [time.perf_counter()]
        server = subprocess.Popen([*start, *OPTIONS], env=os.environ | own, **output)
        try:
            host, token = next(filter(None, map(ADDRESS.search, server.stdout))).groups()
            times.append(time.perf_counter())
            page.goto(f"{host}/lab/tree/{notebook.name}{token}")
            page.wait_for_function(READY)
            times.append(time.perf_counter())
            for place, cell in enumerate(cells):
                if cell["cell_type"] == "code":
                    page.evaluate(f"{PANEL}.content.activeCellIndex = {place}")
                    command(page, "notebook:run-cell")
                    if re.search(r"explore_\w+\(", "".join(cell["source"])):
                        break
            page.wait_for_function("picture => document.querySelector(picture)", arg=picture)
            times.append(time.perf_counter())
        finally:
            server.terminate()
            server.communicate()
    return [*np.diff(times), times[-1] - times[0]]


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        lab = [sys.executable, ROOT / "start.py", scratch]
        subprocess.run([*lab, "--no-launch"], check=True)
        plain = [PYTHON, "-m", "jupyterlab", f"--ServerApp.root_dir={scratch}"]
        one_plot = save(Path(scratch, "plot.ipynb"), code(PLOT))
        kernel = {"metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}}}
        one_plot.write_text(json.dumps(json.loads(one_plot.read_bytes()) | kernel))
        cases = {
            "start.py": (lab, Path(scratch, "01_learning_rate.ipynb"), ".gdlab-words"),
            "jupyter lab": (plain, one_plot, ".jp-RenderedImage img"),
        }
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET_CHROMIUM)
        rounds = [[timed_start(browser, *case) for case in cases.values()] for _ in range(ROUNDS)]
    medians = np.median(rounds, axis=0)
    print(f"{'median seconds':16}", *(f"{stage:>9}" for stage in STAGES))
    for name, row in zip([*cases, "ratio"], [*medians, medians[0] / medians[1]], strict=True):
        print(f"{name:16}", *(f"{value:9.2f}" for value in row))


if __name__ == "__main__":
    main()
