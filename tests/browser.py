"""A real Jupyter in Chromium, on loopback, for the browser tests and the benchmarks.

GDLAB_FRONT_END chooses jupyterlab (the default), notebook (Notebook 7) or nbclassic.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat

ROOT = Path(__file__).resolve().parents[1]
FRONT_END = os.environ.get("GDLAB_FRONT_END", "jupyterlab")
CLASSIC = FRONT_END == "nbclassic"
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
OFFLINE_JUPYTER = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
PANEL = "window.jupyterapp.shell.currentWidget"

# Selectors that suit every front end, and both ipywidgets 7 and 8.
CELL = ":is(.jp-CodeCell, .code_cell)"
OUTPUT = ":is(.jp-OutputArea, .output_wrapper)"
HANDLE = ":is(.noUi-handle, .ui-slider-handle)"
VIEW = ":is(.jp-WindowedPanel-outer, #site)"
STDERR = ":is([data-mime-type='application/vnd.jupyter.stderr'], .output_stderr, .output_error)"

CLASSIC_COMMANDS = {
    "notebook:run-all-cells": "Jupyter.notebook.execute_all_cells()",
    "notebook:interrupt-kernel": "Jupyter.notebook.kernel.interrupt()",
    "docmanager:save": "Jupyter.notebook.save_notebook()",
}


def chromium():
    names = ["chromium", "chromium-browser", "google-chrome"]
    return os.environ.get("GDLAB_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


class Lab:
    """A server that is away from the user's own Jupyter settings, and a browser on it."""

    def __init__(self, browser, home, language):
        self.browser, self.home, self.language = browser, home, language
        self.folder, self.server, self.process = home / "lab", None, None
        news = home / "CONFIG/lab/user-settings/@jupyterlab/apputils-extension"
        news.mkdir(parents=True)
        (news / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')

    def start(self):
        """After `stop`, this comes back on the same port."""
        environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
        environment |= {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"}
        for kind in ("CONFIG", "DATA", "RUNTIME"):
            environment[f"JUPYTER_{kind}_DIR"] = str(self.home / kind)
        start = [sys.executable, "-m", "gdlab", str(self.folder), "--lang", self.language]
        if FRONT_END != "jupyterlab":
            subprocess.run([*start, "--no-launch"], env=environment, check=True)
            start = [sys.executable, "-m", FRONT_END, f"--ServerApp.root_dir={self.folder}"]
        start += ["--no-browser", "--allow-root", *OFFLINE_JUPYTER]
        start += ["--NotebookApp.show_banner=False"] if CLASSIC else ["--expose-app-in-browser"]
        start += [f"--port={self.server['port']}"] if self.server else []
        with (self.home / "log").open("w") as log:
            self.process = subprocess.Popen(start, env=environment, stdout=log, stderr=log)
        for _ in range(600):
            time.sleep(0.1)
            details = list((self.home / "RUNTIME").glob("jpserver-*.json"))
            if details and "?token=" in self.log():
                time.sleep(0.3 * (FRONT_END != "jupyterlab"))  # they announce it before they listen
                self.server = json.loads(details[0].read_text())
                return
        raise TimeoutError(self.log())

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait(30)

    def log(self):
        return (self.home / "log").read_text("utf-8", "replace")

    def visit(self, address, density=1):
        page = self.browser.new_page(
            viewport={"width": 1366, "height": 768}, device_scale_factor=density
        )
        page.goto(address)
        wait_until_idle(page)
        return page

    def open(self, name, density=1):
        workspace = f"lab/workspaces/w{secrets.token_hex(3)}/tree"
        route = workspace if FRONT_END == "jupyterlab" else "notebooks"
        address = f"{self.server['url']}{route}/{name}?token={self.server['token']}"
        return self.visit(address, density)

    def run(self, *cells, density=1):
        """Run the cells in a new notebook, and give its page."""
        name = f"scratch-{secrets.token_hex(3)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        page = self.open(name, density)
        command(page, "notebook:run-all-cells")
        return page


def wait_until_idle(page):
    if CLASSIC:
        kernel = "window.Jupyter?.notebook?.kernel"
        ready = f"{kernel}?.info_reply?.status && {kernel}.widget_manager"
    else:
        context = "window.jupyterapp?.shell.currentWidget?.sessionContext"
        ready = f"{context}?.session?.kernel?.status == 'idle'"
    page.wait_for_function(f"Boolean({ready})", timeout=90_000)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def command(page, name, **arguments):
    """Run a command, by JupyterLab's name for it."""
    if CLASSIC:
        page.evaluate(f"void {CLASSIC_COMMANDS[name]}")
    else:
        page.evaluate(
            "async ([name, given]) => { await window.jupyterapp.commands.execute(name, given) }",
            [name, arguments],
        )


def close(page):
    classic = "new Promise(done => Jupyter.notebook.session.delete(() => done(), () => done()))"
    page.evaluate(classic if CLASSIC else f"{PANEL}.sessionContext.shutdown()")
    page.close()


@contextmanager
def jupyterlab(language="en"):
    """Gives a running Lab. JupyterLab itself is started with the `gdlab` command."""
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET_CHROMIUM)
        lab = Lab(browser, Path(scratch), language)
        try:
            lab.start()
            yield lab
        finally:
            browser.close()
            lab.stop()
