"""Starting, and coming back, in real JupyterLab."""

import json
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests
from playwright.sync_api import expect

from tests.browser import PANEL, STDERR, chromium, command, jupyterlab

pytestmark = pytest.mark.skipif(
    not chromium() and not os.environ.get("CI"),
    reason="Chromium is not on PATH, and GDLAB_CHROMIUM is not set",
)
expect.set_options(timeout=60_000)
FIRST = "01_learning_rate.ipynb"
LAST_RUN = (
    f"{PANEL}.content.widgets.filter(cell => cell.model.type == 'code').at(-1).model.executionCount"
)
POLL = """Promise.all(["sessions", "kernels"].map(
  kind => window.jupyterapp.serviceManager[kind].refreshRunning()))"""


def follow_the_printed_address(lab):
    return lab.visit(re.search(r"http\S+", lab.log())[0])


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
    expect(words).to_contain_text("α")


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


def test_in_chinese_one_action_revives_a_tab_left_open_across_a_restart():
    with jupyterlab("zh") as lab:
        settings = {path: path.read_bytes() for path in lab.home.rglob("*.jupyterlab-settings")}
        assert "实验已启动" in lab.log() and "To access" not in lab.log() and "[I " not in lab.log()
        page = follow_the_printed_address(lab)
        assert page.evaluate(f"{PANEL}.context.path") == f"zh/{FIRST}"
        kernel = f"{PANEL}.sessionContext.session.kernel.id"
        before = page.evaluate(kernel)
        # A tab polls now and then, so it may do so at any moment of the restart.
        polling = page.evaluate(f"setInterval(() => {POLL}.catch(() => 0), 20)")
        lab.stop()
        lost = page.locator(".jp-Dialog", has_text="服务器连接错误")
        lost.wait_for()
        # The dialog comes back each time that the tab fails to reach the server.
        page.add_locator_handler(lost, lambda: press(page, "关闭"), no_wait_after=True)
        lab.start()
        page.evaluate(f"clearInterval({polling})")
        page.evaluate(POLL)
        assert page.evaluate(kernel) == before
        bring_everything_back(page, "运行", "重启内核 和 运行所有单元格…", "重新启动")
        assert settings == {
            path: path.read_bytes() for path in lab.home.rglob("*.jupyterlab-settings")
        }


def test_a_tab_never_hears_that_its_kernel_is_gone_while_the_server_stops_or_starts():
    """One such answer makes the tab drop its session, and a tab may ask at any moment."""
    with jupyterlab() as lab, requests.Session() as tab, ThreadPoolExecutor() as background:
        tab.trust_env = False
        tab.params = {"token": lab.server["token"]}
        address = f"{lab.server['url']}api/sessions"
        session = tab.post(address, json={"path": FIRST, "type": "notebook"}).json()["id"]
        tab.get(lab.server["url"] + "lab")  # signs in with a cookie, which outlives the token
        tab.params = {}
        for change in (lab.stop, lab.start):
            answers, changing = [], background.submit(change)
            while not changing.done():
                with suppress(requests.ConnectionError):
                    answers.append([each["id"] for each in tab.get(address).json()])
                time.sleep(0.002)
            changing.result()
            assert all(answer == [session] for answer in answers), change.__name__
        assert [each["id"] for each in tab.get(address).json()] == [session]


def test_shut_down_in_the_menu_stops_the_server_and_says_so():
    with jupyterlab() as lab:
        page = follow_the_printed_address(lab)
        choose(page, "File", "Shut Down")
        press(page, "Shut Down")
        expect(page.locator(".jp-Dialog", has_text="Server stopped")).to_be_visible()
        assert lab.process.wait(30) == 0


def test_a_kernel_that_can_no_longer_start_does_not_stop_the_lab():
    with jupyterlab() as lab:
        follow_the_printed_address(lab).close()
        lab.stop()
        kind = lab.home / "DATA/kernels/gone"
        kind.mkdir(parents=True)
        (kind / "kernel.json").write_text(json.dumps({"argv": [str(kind / "python")]}))
        notebook = json.loads((lab.folder / FIRST).read_bytes())
        notebook["metadata"]["kernelspec"]["name"] = "gone"
        (lab.folder / FIRST).write_text(json.dumps(notebook))
        lab.start()
        assert "The lab is running" in lab.log()
