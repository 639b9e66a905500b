"""Starting, and coming back, in real JupyterLab."""

import json
import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser import PANEL, STDERR, chromium, command, jupyterlab, wait_until_idle
from tests.test_privacy import CONNECTION

pytestmark = pytest.mark.skipif(
    not chromium() and not os.environ.get("CI"),
    reason="Chromium is not on PATH, and GDLAB_CHROMIUM is not set",
)
expect.set_options(timeout=60_000)
FIRST = "01_learning_rate.ipynb"
FIRST_CELL = f"{PANEL}.model.cells.get(0).sharedModel"
LAST_RUN = (
    f"{PANEL}.content.widgets.filter(cell => cell.model.type == 'code').at(-1).model.executionCount"
)


def follow_the_printed_address(lab):
    return lab.visit(re.search(r"http://(localhost|127\.0\.0\.1):\S+", lab.log())[0])


def choose(page, menu, item):
    page.locator(".lm-MenuBar-itemLabel").get_by_text(menu, exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def press(page, button):
    page.locator(".jp-Dialog-buttonLabel").get_by_text(button, exact=True).click()


def bring_everything_back(page, menu, item, button):
    """The one action that the notebooks and the docs name."""
    command(page, "notebook:clear-all-cell-outputs")
    choose(page, menu, item)
    press(page, button)
    page.wait_for_function(LAST_RUN, timeout=120_000)
    expect(page.locator(STDERR)).to_have_count(0)
    words = page.locator(".gdlab-words").first
    page.evaluate(
        f"""{PANEL}.content.scrollToCell({PANEL}.content.widgets.find(cell =>
        cell.model.type == 'code' && /explore_\\w+\\(/.test(cell.model.sharedModel.source)))"""
    )
    expect(words).to_be_visible()


def test_the_address_opens_lab_1_and_one_action_revives_it_the_next_day():
    action = "Run", "Restart Kernel and Run All Cells…", "Restart"
    with jupyterlab() as lab:
        page = follow_the_printed_address(lab)
        assert page.evaluate(f"{PANEL}.context.path") == FIRST
        stamp = json.loads((lab.folder / FIRST).read_bytes())["metadata"]["gdlab"]
        bring_everything_back(page, *action)
        command(page, "docmanager:save")
        saved = json.loads((lab.folder / FIRST).read_bytes())
        assert saved["metadata"]["gdlab"] == stamp
        assert any(cell.get("outputs") for cell in saved["cells"])
        page.close()
        lab.stop()
        lab.start()
        assert "Kept your" in lab.log() and "has changed" not in lab.log()
        bring_everything_back(follow_the_printed_address(lab), *action)


def test_in_chinese_a_tab_left_open_across_a_restart_is_saved_reloaded_and_revived():
    with jupyterlab("zh") as lab:
        settings = {path: path.read_bytes() for path in lab.home.rglob("*.jupyterlab-settings")}
        assert "实验已启动" in lab.log() and "To access" not in lab.log() and "[I " not in lab.log()
        page = follow_the_printed_address(lab)
        assert page.evaluate(f"{PANEL}.context.path") == f"zh/{FIRST}"
        page.evaluate(f"{FIRST_CELL}.setSource('saved')")
        command(page, "docmanager:save")
        page.evaluate(f"{FIRST_CELL}.setSource('saved, and not yet saved')")
        lab.stop()
        lost = page.locator(".jp-Dialog", has_text="服务器连接错误")
        lost.wait_for()
        # The dialog comes back each time that the tab fails to reach the server.
        page.add_locator_handler(lost, lambda: press(page, "关闭"), no_wait_after=True)
        lab.start()
        assert json.loads((lab.folder / "zh" / FIRST).read_bytes())["cells"][0]["source"] == [
            "saved"
        ]
        command(page, "docmanager:save")
        page.reload()
        wait_until_idle(page)
        assert page.evaluate(f"{FIRST_CELL}.getSource()") == "saved, and not yet saved"
        bring_everything_back(page, "运行", "重启内核 和 运行所有单元格…", "重新启动")
        assert settings == {
            path: path.read_bytes() for path in lab.home.rglob("*.jupyterlab-settings")
        }


def test_a_kernel_is_private_also_after_a_restart():
    with jupyterlab() as lab:
        page = lab.run(CONNECTION)
        expect(page.locator(".jp-OutputArea")).to_contain_text("private: True")
        command(page, "notebook:clear-all-cell-outputs")
        choose(page, "Run", "Restart Kernel and Run All Cells…")
        press(page, "Restart")
        expect(page.locator(".jp-OutputArea")).to_contain_text("private: True")


def test_shut_down_in_the_menu_stops_the_server_and_says_so():
    with jupyterlab() as lab:
        page = follow_the_printed_address(lab)
        choose(page, "File", "Shut Down")
        press(page, "Shut Down")
        expect(page.locator(".jp-Dialog", has_text="Server stopped")).to_be_visible()
        assert lab.process.wait(30) == 0
