"""The lab as a learner meets it: real JupyterLab in Chromium, at 1366 × 768."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser import PANEL, chromium, close, command, jupyterlab

pytestmark = pytest.mark.skipif(
    not chromium() and not os.environ.get("CI"),
    reason="Chromium is not on PATH, and GDLAB_CHROMIUM is not set",
)
expect.set_options(timeout=60_000)
SET_UP = "from lab_utils_multi import *\nX, y = load_house_data()"


@pytest.fixture(scope="module")
def lab():
    with jupyterlab() as running:
        yield running


@pytest.fixture(scope="module")
def page(lab):
    names = ["learning_rate", "scaling", "prediction", "learning_rate"]
    cells = [f"explore_{name}(X, y)" for name in names]
    opened = lab.run(SET_UP, *cells, "X = y = None", density=2)
    expect(opened.locator(".gdlab-words")).to_have_count(4)
    yield opened
    close(opened)


def explorer(page, place):
    found = page.locator(".jp-OutputArea .widget-vbox").nth(place)
    found.scroll_into_view_if_needed()
    return found


def test_a_preset_keeps_its_exact_value_and_the_keyboard_moves_on_from_it(page):
    first, twin = explorer(page, 0), page.locator(".gdlab-words").nth(3)
    first.get_by_text("Too large").click()
    expect(first).to_contain_text("153,123")
    page.wait_for_timeout(500)
    expect(first.locator("input")).to_have_value("9.9e-7")
    first.locator(".noUi-handle").first.focus()
    for _ in range(20):
        page.keyboard.press("ArrowLeft")
    expect(first).to_contain_text("Oscillating")
    expect(twin).to_contain_text("α = 1e-7")


def test_the_picture_follows_a_drag_and_ends_on_the_last_value(page):
    first = explorer(page, 0)
    first.get_by_text("Too small").click()
    expect(first).to_contain_text("737.6")
    handle, track = (
        first.locator(".noUi-handle").first,
        first.locator(".slider").first.bounding_box(),
    )
    handle.hover()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 30, track["y"], steps=80)
    expect(first).to_contain_text("α = 2e-6 is")
    page.mouse.move(track["x"] - 30, track["y"], steps=80)
    page.mouse.up()
    expect(first).to_contain_text("α = 1e-8 is")
    expect(first.locator("input")).to_have_value("1e-8")


def test_typing_and_buttons_work_by_keyboard(page):
    second = explorer(page, 1)
    second.get_by_text("Z-score").focus()
    page.keyboard.press("Space")
    expect(second).to_contain_text("0.967")
    second.locator("input").fill("0.1")
    page.keyboard.press("Enter")
    expect(second).to_contain_text("step 59")


def test_forgetting_to_scale(page):
    third = explorer(page, 2)
    third.locator("input[type=checkbox]").check()
    expect(third).to_contain_text("This is wrong")


@pytest.mark.parametrize("place", range(3))
def test_each_explorer_fits_the_screen_and_its_layers_coincide(page, place):
    found = explorer(page, place)
    view = page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert found.bounding_box()["height"] < view["height"] - 100  # room for the browser's own bars
    still, moving = (found.locator(f".gdlab-stage {tag}").bounding_box() for tag in ("img", "svg"))
    assert still == pytest.approx(moving, abs=0.6) and still["width"] > 800


def test_a_long_run_shows_progress_and_can_be_interrupted(lab):
    page = lab.run(SET_UP)
    page.evaluate(
        f"{PANEL}.content.activeCell.model.sharedModel.setSource('run_gradient_descent(X, y, 1e8)')"
    )
    page.keyboard.press("Control+Enter")
    expect(page.locator(".jp-OutputArea").last).to_contain_text("/ 100,000,000")
    command(page, "notebook:interrupt-kernel")
    expect(page.locator(".jp-OutputArea").last).to_contain_text("KeyboardInterrupt")
    close(page)


def test_a_fresh_notebook_shows_a_still_picture_and_run_all_brings_it_to_life(lab):
    page = lab.open("01_learning_rate.ipynb")
    cell = page.locator(".jp-CodeCell", has_text="explore_learning_rate(X_train")
    expect(cell.locator(".jp-RenderedImage img")).to_have_count(1)
    command(page, "notebook:run-all-cells")
    expect(cell.locator(".gdlab-words")).to_contain_text("737.6")
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    close(page)


def test_the_server_keeps_its_token_and_stays_on_loopback(lab):
    assert len(lab.server["token"]) > 30 and lab.server["hostname"] == "localhost"


def test_names_appear_as_typed(lab):
    names = ["<b>", "$x_1$", "cost $ per m²", r"\(面积\)"]
    page = lab.run(SET_UP, f"explore_prediction(X, y, {names!r})")
    expect(page.locator(".gdlab-words")).to_contain_text("$x_1$")
    page.wait_for_timeout(1500)  # time for MathJax to do its worst
    expect(page.locator(".widget-slider .widget-label")).to_have_text(names)
    close(page)
