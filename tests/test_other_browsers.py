"""One live explorer and one exported page, in Firefox and in WebKit. WebKit needs a screen."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from tests.browser import ROOT, Lab

DRIVERS = {"Firefox": "geckodriver", "WebKit": "WebKitWebDriver"}
CODE = "from lab_utils_multi import *\nexplore_learning_rate(*load_house_data())"
SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
KERNEL_IS_IDLE = f"return {SESSION}?.kernel?.status == 'idle'"

pytestmark = pytest.mark.skipif(
    not os.environ.get("GDLAB_OTHER_BROWSERS"), reason="GDLAB_OTHER_BROWSERS is not set"
)


@pytest.fixture(scope="module", params=DRIVERS)
def driver(request):
    from selenium import webdriver

    program = shutil.which(DRIVERS[request.param])
    if request.param == "Firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        options.add_argument("-headless")
        opened = webdriver.Firefox(options, webdriver.FirefoxService(program))
    else:
        options = webdriver.WebKitGTKOptions()
        opened = webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program))
    with opened:
        opened.set_window_size(1280, 900)
        yield opened


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    running = Lab(None, tmp_path_factory.mktemp("home"), "en")
    running.start()
    yield running
    running.stop()


def notebook_for(lab, driver):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CODE)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    path = lab.folder / f"{driver.name}.ipynb"
    nbformat.write(notebook, path)
    return path


def wait_for(driver, script):
    from selenium.webdriver.support.wait import WebDriverWait

    WebDriverWait(driver, 90).until(lambda _: driver.execute_script(script), script)


def expect_words(driver, words):
    wait_for(
        driver, f"return document.querySelector('.gdlab-words')?.innerText.includes('{words}')"
    )


def work_the_explorer(driver, slider):
    from selenium.webdriver import Keys

    expect_words(driver, "737.6")
    driver.find_element("xpath", "//button[contains(., 'Zigzag')]").click()
    expect_words(driver, "4,177")
    driver.find_element("css selector", slider).send_keys(Keys.END)
    expect_words(driver, "α = 2e-6 is")


def test_a_live_explorer(lab, driver):
    name, server = notebook_for(lab, driver).name, lab.server
    driver.get(f"{server['url']}lab/workspaces/{driver.name}/tree/{name}?token={server['token']}")
    wait_for(driver, KERNEL_IS_IDLE)
    wait_for(driver, "return !document.querySelector('#jupyterlab-splash')")
    driver.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
    work_the_explorer(driver, ".noUi-handle")
    still, moving = (
        driver.find_element("css selector", f".gdlab-stage {tag}").rect for tag in ("img", "svg")
    )
    assert still == pytest.approx(moving, abs=1.5) and still["height"] > 200


def test_an_exported_page(lab, driver, tmp_path):
    notebook = notebook_for(lab, driver)
    subprocess.run(
        [sys.executable, "-m", "gdlab", "--export", tmp_path, notebook], cwd=ROOT, check=True
    )
    driver.get((tmp_path / f"{notebook.stem}.html").as_uri())
    work_the_explorer(driver, "input[type=range]")
    assert driver.find_element("css selector", ".reading").text == "2e-6"
