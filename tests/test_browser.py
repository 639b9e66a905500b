"""The lab as a learner meets it: a real Jupyter in Chromium, at 1366 × 768."""

import json
import os
import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import (
    CELL,
    CLASSIC,
    FRONT_END,
    HANDLE,
    OUTPUT,
    PANEL,
    STDERR,
    VIEW,
    chromium,
    close,
    command,
    jupyterlab,
)

pytestmark = pytest.mark.skipif(
    not chromium() and not os.environ.get("CI"),
    reason="Chromium is not on PATH, and GDLAB_CHROMIUM is not set",
)
in_jupyterlab = pytest.mark.skipif(FRONT_END != "jupyterlab", reason="this is about JupyterLab")
expect.set_options(timeout=60_000)
SET_UP = "from lab_utils_multi import *\nX, y = load_house_data()"
ALPHA, SCALING, PREDICTION, RACE, ONE_WEIGHT, TWIN = range(6)
KERNEL = "Jupyter.notebook.kernel" if CLASSIC else f"{PANEL}.sessionContext.session.kernel"
DELAY = """ms => {
  window.sendNow ??= WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) { setTimeout(() => sendNow.call(this, data), ms) };
}"""


@pytest.fixture(scope="module")
def lab():
    with jupyterlab() as running:
        yield running


@pytest.fixture(scope="module")
def page(lab):
    calls = [
        "learning_rate(X, y)",
        "scaling(X, y)",
        "prediction(X, y)",
        "training(X, y, race=True)",
        "one_weight(X[:, 0], y)",
    ]
    cells = [f"explore_{call}" for call in [*calls, calls[0]]]
    opened = lab.run(SET_UP, *cells, "X = y = None", density=2)
    expect(opened.locator(".gdlab-words")).to_have_count(6)
    yield opened
    close(opened)


def scroll_to(page, cell):
    """Some versions of JupyterLab hide the cells that are out of sight."""
    if not CLASSIC:
        page.evaluate(f"{PANEL}.content.scrollToItem({cell}, 'center')")


def explorer(page, place):
    scroll_to(page, place + 1)
    found = page.locator(".gdlab-explorer").nth(place)
    found.evaluate("explorer => explorer.scrollIntoView({block: 'center'})")
    return found


def execute(page, code):
    """Gives a promise that is kept once the kernel has run the code."""
    if CLASSIC:
        return f"new Promise(reply => {KERNEL}.execute({json.dumps(code)}, {{shell: {{reply}}}}))"
    return f"{KERNEL}.requestExecute({{code: {json.dumps(code)}}}).done"


def settle(page):
    """Each round trip lets one more held-back message through."""
    for _ in range(4):
        page.evaluate(f"{execute(page, '')}.then(() => 0)")


def press_keys(found, key, times):
    found.locator(HANDLE).first.focus()
    for _ in range(times):
        found.page.keyboard.press(key)


def handle_position(found):
    box = found.locator(HANDLE).first.bounding_box()
    return box["x"] + box["width"] / 2


def type_over(found, text):
    found.locator("input").first.fill(text)


ACTIONS = {
    "type": lambda found: type_over(found, "9.5e-7"),
    "enter": lambda found: [type_over(found, "3.21e-7"), found.page.keyboard.press("Enter")],
    "small": lambda found: found.get_by_text("Too small").click(),
    "zigzag": lambda found: found.get_by_text("Zigzag:").click(),
    "keys": lambda found: press_keys(found, "ArrowRight", 4),
    "end": lambda found: [press_keys(found, "ArrowLeft", 2), press_keys(found, "End", 1)],
    "pin": lambda found: found.get_by_role("button", name="pin").click(),
    "max": lambda found: found.get_by_text("Max").click(),
    "z-score": lambda found: found.get_by_text("Z-score").click(),
    "raw": lambda found: found.get_by_text("No scaling").click(),
    "half": lambda found: found.get_by_text("half the limit").click(),
}


@pytest.mark.parametrize("pace", ["at once", "busy kernel", "slow network"])
@pytest.mark.parametrize(
    ("place", "actions", "alpha", "outcome"),
    [
        (ALPHA, "type small", "1e-7", "737.6"),
        (ALPHA, "small zigzag", "9e-7", "4,177"),
        (ALPHA, "keys small", "1e-7", "737.6"),
        (ALPHA, "keys enter", "3.21e-7", "Slow"),
        (ALPHA, "zigzag enter", "3.21e-7", "Slow"),
        (ALPHA, "keys zigzag end", "2e-6", "Diverging"),
        (ALPHA, "small keys end pin zigzag", "9e-7", "Pinned: α = 2e-6"),
        (ALPHA, "type pin small", "1e-7", "Pinned: α = 9.5e-7"),
        (SCALING, "keys max z-score half", "0.483725", "step 12."),
        (SCALING, "type raw half", "4.65021e-7", "111,067,198"),
    ],
)
def test_the_last_action_wins_exactly(page, pace, place, actions, alpha, outcome):
    found = explorer(page, place)
    for unpin in found.get_by_text("Unpin").all():
        unpin.click()
        expect(found).not_to_contain_text("Pinned")
    page.evaluate(DELAY, 120 if pace == "slow network" else 0)
    if pace == "busy kernel":
        page.evaluate(f"void {execute(page, 'import time; time.sleep(1.5)')}")
    for action in actions.split():
        ACTIONS[action](found)
    settle(page)
    page.evaluate(DELAY, 0)
    assert found.locator("input").first.input_value() == alpha
    assert outcome in found.locator(".gdlab-words").inner_text()
    # The handle is where the kernel would put it, if it came from elsewhere.
    resting = handle_position(found)
    for typed in ("1e-9", alpha):
        found.locator("input").first.fill(typed)
        page.keyboard.press("Enter")
        settle(page)
    page.wait_for_timeout(350)  # the handle glides
    assert handle_position(found) == pytest.approx(resting, abs=1)
    assert "α = 1e-7" in page.locator(".gdlab-words").nth(TWIN).text_content()


def test_the_picture_follows_a_drag_and_the_zones_lie_under_the_handle(page):
    found = explorer(page, ALPHA)
    zones = [zone.bounding_box() for zone in found.locator(".gdlab-zones > span").all()]
    found.locator(HANDLE).first.hover()
    page.mouse.down()
    middle = zones[0]["y"] + 12
    for x, expected in (
        (zones[2]["x"] + zones[2]["width"] + 30, "α = 2e-6 is"),
        (zones[2]["x"] + 10, "Diverging"),
        (zones[2]["x"] - 10, "Oscillating"),
        (zones[0]["x"] - 30, "α = 4e-8 is"),
    ):
        page.mouse.move(x, middle, steps=30)
        expect(found).to_contain_text(expected)
    page.mouse.up()
    for typed, zone in (("4.65e-7", zones[1]), ("9.3e-7", zones[2])):
        found.locator("input").first.fill(typed)
        page.keyboard.press("Enter")
        expect(found).to_contain_text(f"α = {typed} is")
        page.wait_for_timeout(500)
        assert handle_position(found) == pytest.approx(zone["x"], abs=3)


def test_typing_and_buttons_work_by_keyboard(page):
    found = explorer(page, SCALING)
    found.get_by_text("Z-score").focus()
    page.keyboard.press("Space")
    expect(found).to_contain_text("0.967")
    for typed, expected in (("0.1", "step 59"), ("-1", "α cannot be “-1”")):
        found.locator("input").fill(typed)
        page.keyboard.press("Enter")
        expect(found).to_contain_text(expected)
        expect(found.locator("input")).to_have_value("0.1")


def test_typing_replaces_the_selected_number_even_if_the_kernel_has_just_changed_it(page):
    found = explorer(page, ALPHA)
    ACTIONS["small"](found)
    settle(page)
    page.evaluate(f"void {execute(page, 'import time; time.sleep(1.5)')}")
    ACTIONS["zigzag"](found)
    box = found.locator("input").first
    box.click()
    page.keyboard.press("Control+a")
    expect(box).to_have_value("9e-7")
    page.keyboard.type("3e-7\n")
    settle(page)
    assert box.input_value() == "3e-7"


def test_typing_a_size_with_its_comma_and_forgetting_to_scale(page):
    found = explorer(page, PREDICTION)
    for place, typed in enumerate(["1,200", "40", "1", "3"]):
        found.locator("input[type=text]").nth(place).fill(typed)
        page.keyboard.press("Enter")
    expect(found).to_contain_text("$148,925")
    found.locator("input[type=checkbox]").check()
    expect(found).to_contain_text("This is wrong")


def test_impatient_steps_on_a_busy_kernel_all_count_and_follow_the_drag_before_them(page):
    found = explorer(page, ONE_WEIGHT)
    page.evaluate(f"void {execute(page, 'import time; time.sleep(1.5)')}")
    press_keys(found, "ArrowRight", 5)
    found.get_by_text("Step", exact=True).click(click_count=3)
    settle(page)
    assert found.locator("input").first.input_value() == "0.005"
    assert "Step 3: w = 0.06023" in found.locator(".gdlab-words").inner_text()


def test_a_menu_keeps_its_keys_from_the_notebook(page):
    found, cells = explorer(page, SCALING), page.locator(CELL).count()
    menu = found.locator("select").first
    menu.focus()
    page.keyboard.press("b")
    settle(page)
    assert menu.input_value() == "bedrooms" and page.locator(CELL).count() == cells
    assert found.locator("select").last.input_value() == "size (sq ft)"


def test_a_box_shows_the_whole_of_a_huge_number(lab):
    page = lab.run(SET_UP, "explore_prediction(X * 20987654.321, y)")
    box = page.locator(".gdlab-dial input").first
    expect(box).to_have_value(re.compile("e10$"))
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
    close(page)


@in_jupyterlab
def test_a_figure_drawn_while_an_explorer_plays_is_whole_and_a_reload_pauses_it(lab):
    slowly = "plt.plot([1, 2])\ntime.sleep(1.5)\nprint('lines', len(plt.gca().lines))"
    imports = "import time\nimport matplotlib.pyplot as plt"
    page = lab.run(SET_UP, imports, "explore_training(X, y)", "")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".gdlab-stage")).to_contain_text(re.compile("Step [1-9]"))
    page.evaluate(f"code => {PANEL}.model.cells.get(3).sharedModel.setSource(code)", slowly)
    page.evaluate(f"{PANEL}.content.activeCellIndex = 3")
    command(page, "notebook:run-cell")
    expect(page.locator(OUTPUT).last).to_contain_text("lines")
    assert "lines 1" in page.locator(OUTPUT).last.inner_text()
    command(page, "docmanager:save")
    page.reload()
    expect(page.locator(".gdlab-play")).to_have_text("Play")
    press_keys(page.locator(".gdlab-explorer"), "End", 1)
    expect(page.locator(".gdlab-words")).to_contain_text("57,387,250")
    close(page)


def test_play_pause_and_drag(page):
    found = explorer(page, RACE)
    caption = found.locator("svg text", has_text="typical miss").first
    found.get_by_text("Play").click()
    expect(caption).to_contain_text(re.compile(r"Step ([3-9]|\d\d):"))
    found.get_by_text("Pause").click()
    page.wait_for_timeout(500)
    settle(page)
    paused = caption.text_content()
    page.wait_for_timeout(700)
    assert caption.text_content() == paused
    press_keys(found, "End", 1)
    expect(caption).to_contain_text("(forecast)")
    expect(found).to_contain_text("57,387,250")


@in_jupyterlab
@pytest.mark.parametrize(("width", "height"), [(853, 480), (1024, 768), (1366, 768)])
def test_each_explorer_fits_the_window_and_its_layers_coincide(page, width, height):
    """853 × 480 is 1280 × 720 at 150%."""
    page.set_viewport_size({"width": width, "height": height})
    for place in range(TWIN):
        found = explorer(page, place)
        page.wait_for_timeout(300)
        assert found.bounding_box()["height"] < page.locator(VIEW).bounding_box()["height"]
        still, moving = (found.locator(tag).first.bounding_box() for tag in ("img", "svg"))
        assert still == pytest.approx(moving, abs=0.6)
        assert all(
            one.bounding_box()["width"] > 100 for one in found.locator(".gdlab-slider").all()
        )
        assert found.locator("td + td, .gdlab-words").evaluate_all(
            "parts => parts.every(part => part.scrollWidth <= part.clientWidth)"
        )


@in_jupyterlab
def test_ctrl_s_in_the_box_saves_and_a_reopened_notebook_says_what_to_do(lab):
    page = lab.run(SET_UP, "explore_learning_rate(X, y)")
    name = page.evaluate(f"{PANEL}.context.path")
    page.locator(".gdlab-dial input").click()
    page.keyboard.press("Control+s")
    page.wait_for_function(f"!{PANEL}.context.model.dirty")
    assert nbformat.read(lab.folder / name, 4).cells[1].outputs
    close(page)
    page = lab.open(name)
    error = page.get_by_text("model not found")
    expect(error).to_have_count(1)
    expect(error).to_be_hidden()
    expect(page.get_by_text("Restart Kernel and Run All Cells")).to_be_visible()
    close(page)


@in_jupyterlab
def test_running_a_cell_again_frees_its_explorer(lab):
    count = "gc.collect()\nprint('kept', sum(isinstance(one, Figure) for one in gc.get_objects()))"
    imports = "import gc\nfrom matplotlib.figure import Figure"
    page = lab.run(SET_UP, imports, "explore_learning_rate(X, y)", count)
    for _ in range(3):
        command(page, "notebook:run-all-cells")
    expect(page.locator(OUTPUT).last).to_have_text("kept 1")
    page.get_by_text("Too large").click()
    expect(page.locator(".gdlab-words")).to_contain_text("153,123")
    close(page)


@in_jupyterlab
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


def test_run_all_goes_past_a_broken_exercise_to_a_later_explorer(lab):
    notebook = nbformat.read(lab.folder / "01_learning_rate.ipynb", 4)
    (exercise,) = [cell for cell in notebook.cells if cell.id == "ex-cost"]
    exercise.source = exercise.source.replace(":", "")
    nbformat.write(notebook, lab.folder / "broken.ipynb")
    page = lab.open("broken.ipynb")
    command(page, "notebook:run-all-cells")
    settle(page)
    page.wait_for_timeout(1000)  # Run All ends by scrolling to the last cell
    scroll_to(page, [cell.id for cell in notebook.cells].index("explorer"))
    cell = page.locator(CELL, has_text="explore_learning_rate(X_train")
    expect(cell.locator(".gdlab-words")).to_contain_text("of the limit")
    scroll_to(page, notebook.cells.index(exercise))
    expect(page.locator(STDERR).first).to_contain_text("SyntaxError")
    close(page)


@in_jupyterlab
def test_the_server_keeps_its_token_stays_on_loopback_and_keeps_its_kernels_private(lab, page):
    assert len(lab.server["token"]) > 30 and lab.server["hostname"] == "localhost"
    connection = lab.home / "RUNTIME" / f"kernel-{page.evaluate(f'{KERNEL}.id')}.json"
    link = json.loads(connection.read_bytes())
    assert link.get("curve_secretkey") or link["transport"] == "ipc"


def test_names_appear_as_typed(lab):
    names = ["<b>", "$x_1$", "cost $ per m²", r"\(面积\)"]
    page = lab.run(SET_UP, f"explore_prediction(X, y, {names!r})")
    expect(page.locator(".gdlab-words")).to_contain_text("$x_1$")
    page.wait_for_timeout(1500)  # time for MathJax to do its worst
    assert sorted(page.locator(".gdlab-dial span[title]").all_inner_texts()) == sorted(names)
    close(page)
