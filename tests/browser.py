"""Real JupyterLab in Chromium, on loopback, for the browser tests and the benchmarks."""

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


def chromium():
    names = ["chromium", "chromium-browser", "google-chrome"]
    return os.environ.get("GDLAB_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


class Lab:
    def __init__(self, browser, folder, server):
        self.browser, self.folder, self.server = browser, folder, server

    def open(self, name, density=1):
        page = self.browser.new_page(
            viewport={"width": 1366, "height": 768}, device_scale_factor=density
        )
        address = f"{self.server['url']}lab/workspaces/w{secrets.token_hex(3)}/tree/{name}"
        page.goto(f"{address}?token={self.server['token']}")
        wait_until_idle(page)
        return page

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
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'",
        timeout=90_000,
    )
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, given]) => { await window.jupyterapp.commands.execute(name, given) }",
        [name, arguments],
    )


def close(page):
    page.evaluate(f"{PANEL}.sessionContext.shutdown()")
    page.close()


@contextmanager
def jupyterlab():
    """Start the lab with the `gdlab` command, away from the user's own Jupyter settings."""
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        home = Path(scratch)
        environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
        environment["PYTHONPATH"] = str(ROOT)
        for kind in ("CONFIG", "DATA", "RUNTIME"):
            environment[f"JUPYTER_{kind}_DIR"] = str(home / kind)
        news = home / "CONFIG/lab/user-settings/@jupyterlab/apputils-extension"
        news.mkdir(parents=True)
        (news / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        start = [sys.executable, "-m", "gdlab", str(home / "lab")]
        options = ["--no-browser", "--allow-root", "--expose-app-in-browser", *OFFLINE_JUPYTER]
        with (home / "log").open("w") as log:
            server = subprocess.Popen(start + options, env=environment, stdout=log, stderr=log)
        try:
            details = _server_details(home)
            browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET_CHROMIUM)
            yield Lab(browser, home / "lab", details)
            browser.close()
        finally:
            server.terminate()
            server.wait(30)


def _server_details(home):
    for _ in range(600):
        time.sleep(0.1)
        if "is running at" in (home / "log").read_text():
            return json.loads(next((home / "RUNTIME").glob("jpserver-*.json")).read_text())
    raise TimeoutError((home / "log").read_text())
