"""The exported pages in Chromium, opened from disk with the network cut."""

import io
import random
import re
from urllib.parse import unquote

import nbformat
import numpy as np
import pytest
from PIL import Image

from gdlab.inputs.resources import lessons
from lab_utils_multi import solution
from tests.browser import QUIET_CHROMIUM, chromium
from tests.teacher import IMPORTS, code, gdlab, prose, read_page, save

pytestmark = pytest.mark.skipif(not chromium(), reason="needs Chromium")
OWN = "own.html"
STOCK = [
    ("" if language == "en" else "zh/") + f"{lab.stem}.html"
    for language in ("en", "zh")
    for lab in lessons(language)
]
SET_UP = f"{IMPORTS}\nX, y = load_house_data()"
EXPLORERS = {"one_weight": "explore_one_weight(X[:, 0], y)"} | {
    name: f"explore_{name}(X, y)" for name in ("learning_rate", "training", "scaling", "prediction")
}
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
AS_PARSED = "html => Object.assign(document.createElement('div'), {innerHTML: html}).innerHTML"
CUT_OFF = """parts => parts.filter(part => part.checkVisibility()).filter(part =>
  part.scrollWidth > part.clientWidth + 1 || part.getBoundingClientRect().right > 390
).map(part => part.outerHTML.slice(0, 200))"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("我的 pages")


@pytest.fixture(scope="module")
def exported(folder):
    """Gives a page's path, and exports it when it is first asked for."""
    wide_table = f"|{'a_long_heading|' * 6}\n|{'-|' * 6}\n|{'1|' * 6}"
    own = save(
        folder / "own.ipynb",
        prose(f"$\\sqrt{{\\frac{{a}}{{b}}}}$ ${'a + ' * 30} b$\n\n{wide_table}"),
        code(SET_UP, id="set-up"),
        *(code(source, id=name) for name, source in EXPLORERS.items()),
        code("plot_features(X, y)", id="halves"),
        code("for _ in 'ab':\n    print('column  ' * 12)", "answer"),
    )

    def exported(name):
        if not (folder / name).exists():
            which = [own] if name == OWN else ["--lang", "zh" if "zh/" in name else "en"]
            gdlab("--export", folder, *which)
        return folder / name

    return exported


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=QUIET_CHROMIUM)


@pytest.fixture
def open_page(browser, folder, exported):
    faults = []

    def gate(route):
        if route.request.url.startswith(folder.as_uri()) and route.request.url.endswith(".html"):
            return route.continue_()
        faults.append(route.request.url)
        route.abort()

    def open_page(name=OWN, **device):
        page = browser.new_page(offline=True, **device)
        page.route("**/*", gate)
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(exported(name).as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert faults == []


def without_ids(svg):
    return re.sub(r"\b[a-z][0-9a-f]{10}\b", "", svg)  # matplotlib makes them up at random


def brightness(part):
    return np.asarray(Image.open(io.BytesIO(part.screenshot())).convert("L"))


def set_knob(control, knob, index):
    if knob.kind == "slider":
        control.locator("input").fill(str(index))
        assert control.locator(".reading").text_content() == knob.choices[index]
    elif knob.kind == "buttons":
        control.get_by_label(knob.choices[index]).check()
    else:
        control.get_by_label(knob.label).set_checked(bool(index))


@pytest.mark.parametrize("name", STOCK)
def test_a_stock_page_holds_the_whole_lesson(name, exported):
    page = read_page(exported(name))
    [lab] = [lab for lab in lessons("zh" if "zh/" in name else "en") if lab.stem in name]
    others = {other.name for other in exported(name).parent.glob("0*.html")} - {f"{lab.stem}.html"}
    assert {link["href"] for link in page.select("a:not([href^=http])")} == others
    assert exported(name).stat().st_size <= 8e6
    for cell in nbformat.read(lab, 4).cells:
        part, tags = page.find(id=cell.id), cell.metadata.get("tags", [])
        if "notebook-only" in tags:
            assert part is None
        elif cell.cell_type == "markdown":
            assert not re.search(r"\\[a-z]|\$\D|\*\*\w", part.text), cell.id
        elif cell.id.startswith("ex-"):
            assert solution(cell.id[3:]).splitlines()[0] in part.details.text
            assert "..." in part.pre.text and "check(" not in part.text
        else:
            assert cell.source in part.text
            results = part.select("figure, .explorer")
            assert results or not any("image/png" in out.get("data", {}) for out in cell.outputs)
            assert "answer" not in tags or all(each.find_parent("details") for each in results)


@pytest.mark.parametrize("name", EXPLORERS)
def test_the_frames_are_the_notebooks(name, open_page):
    page, chance, scope = open_page(), random.Random(0), {}
    exec(SET_UP, scope)
    explorer = eval(EXPLORERS[name], scope)
    form, knobs = page.locator(f"#{name} .explorer"), explorer.knobs()
    setting = [knob.start for knob in knobs]
    for place in chance.sample([*range(len(knobs))] * 4, 4 * len(knobs)):
        setting[place] = chance.randrange(len(knobs[place].choices))
        set_knob(form.locator(".knob").nth(place), knobs[place], setting[place])
        for knob, index in zip(knobs, setting, strict=True):  # one may move those after it
            knob.choose(index)
        still, moving, words = explorer.frame
        assert form.locator(".gdlab-words").inner_html() == page.evaluate(AS_PARSED, words)
        for half in form.locator(".half").all():
            assert half.locator(".moving").inner_html() == page.evaluate(AS_PARSED, moving)
            shown = unquote(half.locator("img").get_attribute("src").partition(",")[2])
            assert without_ids(shown) == without_ids(still)
            layers = [half.locator(layer).bounding_box() for layer in ("img", ".moving")]
            assert layers[0] == pytest.approx(layers[1], abs=1)


def test_the_keyboard_works_the_slider_and_the_presets(open_page):
    page = open_page()
    form = page.locator("#learning_rate")
    slider = form.locator("input")
    slider.press("End")
    assert slider.input_value() == slider.get_attribute("max")
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    reading = form.locator(".reading").inner_text()
    assert reading in form.locator("button[value]").nth(1).inner_text()
    assert reading in form.locator(".gdlab-words").inner_text()


def test_play_starts_from_zero_pauses_and_stops_at_the_end(open_page):
    page = open_page()
    page.clock.install(time=0)
    page.clock.pause_at(60)
    play, slider = page.locator("#training .play"), page.locator("#training input")
    for wait, place, label in [(650, "3", "Pause"), (650, "3", "Play"), (450, "5", "Pause")]:
        play.click()
        page.clock.run_for(wait)
        assert (slider.input_value(), play.inner_text()) == (place, label)
    page.clock.run_for(60_000)
    assert (slider.input_value(), play.inner_text()) == (slider.get_attribute("max"), "Play")


@pytest.mark.parametrize("name", [OWN, *STOCK])
def test_on_a_phone_everything_can_be_seen_whole(name, open_page):
    page = open_page(name, **PHONE)
    page.locator("details").evaluate_all("parts => parts.forEach(part => part.open = true)")
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 50)))")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("pre, table, figure, .gdlab-words").evaluate_all(CUT_OFF) == []
    assert all(half.bounding_box()["width"] > 330 for half in page.locator(".half").all())


def test_on_a_phone_the_halves_of_a_figure_stand_one_above_the_other(open_page):
    figure = open_page(**PHONE).locator("#halves figure")
    assert not figure.locator("img").is_visible()
    pieces = figure.locator(".piece").all()
    assert sum(piece.bounding_box()["width"] > 360 for piece in pieces) >= 2
    assert all(brightness(piece).min() < 128 for piece in pieces)
    assert open_page().locator("#halves figure > :visible").count() == 1


def test_a_finger_moves_a_slider_by_a_tap_or_a_drag_but_not_as_it_scrolls_past(open_page):
    page = open_page(**PHONE)
    form, touch = page.locator("#learning_rate"), page.context.new_cdp_session(page)
    slider = form.locator("input")

    def swipe(share, right, up):
        """Gives each place that the slider was seen at."""
        slider.evaluate("slider => slider.scrollIntoView({block: 'center'})")
        box, seen = slider.bounding_box(), []
        x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
        for step in range(12):
            kind = {0: "touchStart", 11: "touchEnd"}.get(step, "touchMove")
            points = [{"x": x + right * step, "y": y - up * step}] * (step < 11)
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.wait_for_timeout(20)
            seen.append(int(slider.input_value()) / int(slider.get_attribute("max")))
        return seen

    start = int(slider.input_value()) / int(slider.get_attribute("max"))
    before = form.locator(".explorer").inner_html()
    assert swipe(0.9, right=1, up=12) == [start] * 12
    assert slider.bounding_box()["y"] < 280 and form.locator(".explorer").inner_html() == before
    assert swipe(0.7, right=0, up=0)[-1] == pytest.approx(0.7, abs=0.05)
    assert form.locator(".explorer").inner_html() != before
    dragged = swipe(0.7, right=-15, up=1)
    assert dragged[-1] < dragged[5] < 0.6
    notch = int(slider.input_value())
    form.get_by_label("One notch up").tap()
    assert int(slider.input_value()) == notch + 1


def test_a_printout_leaves_each_fold_as_it_is(open_page):
    page = open_page()
    page.locator("summary").first.click()
    states = "[...document.querySelectorAll('details')].map(fold => fold.open)"
    page.evaluate(f"addEventListener('beforeprint', () => window.onPaper = {states})")
    page.pdf()
    assert page.evaluate("window.onPaper") == [True, False]


def test_formulas_and_sliders_show_in_forced_dark_colours(open_page):
    page = open_page(forced_colors="active", color_scheme="dark")
    formula = brightness(page.locator(".formula").first)
    assert np.median(formula) < 50 < 200 < formula.max()
    slider = brightness(page.locator("#training input"))
    lit_in_column = (slider > 100).sum(axis=0)
    assert np.median(slider) < 50 and np.median(lit_in_column) >= 3  # the rail
    assert lit_in_column.max() >= 15  # the handle


def test_with_no_script_the_opening_frame_and_the_figures_are_there(open_page):
    page = open_page(java_script_enabled=False, **PHONE)
    form = page.locator("#learning_rate .explorer")
    assert "α = " in form.inner_text() and "JavaScript" in form.inner_text()
    assert form.locator(".moving path").count() and page.locator("#halves img").is_visible()


def test_the_opening_tasks_of_lab_1_can_be_done(open_page):
    explorer = open_page(OWN).locator("#one_weight")
    words = explorer.locator(".gdlab-words")

    def can_reach(verdict, place):
        slider = explorer.locator("[type=range]").nth(place)
        for notch in range(int(slider.get_attribute("max")) + 1):
            slider.fill(str(notch))
            if verdict in words.inner_text():
                return True
        return False

    assert can_reach("At the bottom", 0)
    explorer.get_by_text("Start again").click()
    words.get_by_text("w = 0,").wait_for()
    explorer.get_by_text("Step", exact=True).click(click_count=3)
    assert words.inner_text().startswith("Step 3:")
    assert can_reach("At the bottom", 1) and can_reach("Blowing up", 1)
