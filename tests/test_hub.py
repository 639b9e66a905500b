import pytest

from tests.browser import PANEL, QUIET_CHROMIUM, chromium, command, wait_until_idle
from tests.hub import hub_is_installed, jupyterhub
from tests.teacher import code, save
from tests.test_privacy import CONNECTION

pytestmark = pytest.mark.skipif(
    not (chromium() and hub_is_installed()),
    reason="needs Chromium, jupyterhub and configurable-http-proxy",
)
FIRST_CELL = f"{PANEL}.model.cells.get(0).sharedModel"


def log_in(browser, hub, student):
    page = browser.new_page()
    page.goto(hub.url)
    page.fill("#username_input", student)
    page.fill("#password_input", hub.secret)
    page.click("#login_submit")
    return page


def test_a_student_gets_lab_1_at_first_login_and_their_work_and_a_handout_the_next_day(tmp_path):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET_CHROMIUM)
        with jupyterhub(tmp_path, ["student1"], "zh") as hub:
            log_in(browser, hub, "stranger").locator(".login_error").wait_for()
            page = log_in(browser, hub, "student1")
            wait_until_idle(page)
            assert "学习率" in page.evaluate(f"{FIRST_CELL}.getSource()")
            assert "文件" in page.locator("#jp-MainMenu").inner_text()
            page.evaluate(f"{FIRST_CELL}.setSource('my work')")
            command(page, "docmanager:save")
            page.close()
        save(tmp_path / "handout/zh/01_learning_rate.ipynb", code("the teacher's"))
        save(tmp_path / "handout/zh/cars.ipynb", code(f"{CONNECTION}\nopen('cars.csv').read()"))
        (tmp_path / "handout/zh/cars.csv").write_text("kg,mpg")
        with jupyterhub(tmp_path, ["student1"], "zh") as hub:
            page = log_in(browser, hub, "student1")
            wait_until_idle(page)
            assert page.evaluate(f"{FIRST_CELL}.getSource()") == "my work"
            own = "gdlab-notebooks/zh/cars.ipynb"
            command(page, "docmanager:open", path=own, kernel={"name": "python3"})
            page.wait_for_function(f"{PANEL}.context.path == '{own}'")
            wait_until_idle(page)
            command(page, "notebook:run-all-cells")
            for output in ("private: True", "kg,mpg"):
                page.locator(".jp-OutputArea-output", has_text=output).wait_for()
            browser.close()
