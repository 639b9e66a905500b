"""The exported pages in Chromium, opened from disk with the network cut."""

import random
import re
from urllib.parse import unquote

import nbformat
import numpy as np
import pytest

from gdlab.export import export_pages
from gdlab.wording.language import set_language
from tests.browser import QUIET_CHROMIUM, ROOT, chromium

pytestmark = pytest.mark.skipif(not chromium(), reason="needs Chromium")
LABS = ["01_learning_rate", "02_feature_scaling"]
AS_PARSED = "html => Object.assign(document.createElement('div'), {innerHTML: html}).innerHTML"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The Chinese pages, which are the larger."""
    top = tmp_path_factory.mktemp("我的 pages")
    export_pages(top, "zh")
    set_language("en")
    return top / "zh"


@pytest.fixture(scope="module")
def browser(folder):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=QUIET_CHROMIUM)


@pytest.fixture
def open_lab(browser, folder):
    pages, faults = [(folder / f"{lab}.html").as_uri() for lab in LABS], []

    def gate(route):
        if route.request.url in pages:
            return route.continue_()
        faults.append(route.request.url)
        route.abort()

    def open_lab(lab, **device):
        page = browser.new_page(offline=True, **device)
        page.route("**/*", gate)
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(pages[LABS.index(lab)])
        return page

    yield open_lab
    for context in browser.contexts:
        context.close()
    assert faults == []


def notebook_explorers(lab):
    """Each explorer that the notebook's own code makes, by the id of its cell."""
    scope = {}
    for cell in nbformat.read(ROOT / "notebooks" / "zh" / f"{lab}.ipynb", 4).cells:
        if cell.cell_type == "code" and "notebook-only" not in cell.metadata.get("tags", []):
            if "X_features" not in scope:
                with np.printoptions():
                    exec(cell.source, scope)
            elif cell.source.startswith("explore_"):
                yield cell.id, eval(cell.source, scope)


def without_ids(svg):
    return re.sub(r"\b[a-z][0-9a-f]{10}\b", "", svg)  # matplotlib makes them up at random


def set_knob(control, knob, index):
    if knob.kind == "slider":
        control.locator("input").fill(str(index))
        assert control.locator(".reading").text_content() == knob.choices[index]
    elif knob.kind == "buttons":
        control.get_by_label(knob.choices[index]).check()
    else:
        control.get_by_label(knob.label).set_checked(bool(index))


@pytest.mark.parametrize("lab", LABS)
def test_the_frames_are_the_notebooks(lab, open_lab):
    page, chance = open_lab(lab), random.Random(0)
    explorers = dict(notebook_explorers(lab))
    assert len(explorers) == page.locator(".explorer").count() >= 2
    for name, explorer in explorers.items():
        form, knobs = page.locator(f"#{name} .explorer"), explorer.knobs()
        for knob in knobs:
            knob.choose(knob.start)
        for place in chance.sample([*range(len(knobs))] * 4, 4 * len(knobs)):
            index = chance.randrange(len(knobs[place].choices))
            knobs[place].choose(index)
            set_knob(form.locator(".knob").nth(place), knobs[place], index)
            still, moving, words = explorer.frame
            assert form.locator(".gdlab-words").inner_html() == page.evaluate(AS_PARSED, words)
            for half in form.locator(".half").all():
                assert half.locator(".moving").inner_html() == page.evaluate(AS_PARSED, moving)
                shown = unquote(half.locator("img").get_attribute("src").partition(",")[2])
                assert without_ids(shown) == without_ids(still)


def test_the_keyboard_works_the_slider_the_presets_and_the_link(open_lab):
    page = open_lab(LABS[0])
    form = page.locator(".explorer:has(.gdlab-zones)")
    form.locator("input").press("End")
    assert "发散" in form.locator(".gdlab-words").inner_text()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert form.locator(".reading").inner_text() == "9e-7"
    assert "震荡" in form.locator(".gdlab-words").inner_text()
    page.locator("nav a").last.press("Enter")
    page.wait_for_url(f"**/{LABS[1]}.html")


def test_play_starts_from_zero_pauses_and_stops_at_the_end(open_lab):
    page = open_lab(LABS[1])
    page.clock.install(time=0)
    page.clock.pause_at(60)
    play, slider = page.locator(".play"), page.locator(".knob:has(.play) input")
    for wait, place, label in [(650, "3", "暂停"), (650, "3", "播放"), (450, "5", "暂停")]:
        play.click()
        page.clock.run_for(wait)
        assert (slider.input_value(), play.inner_text()) == (place, label)
    page.clock.run_for(60_000)
    assert (slider.input_value(), play.inner_text()) == (slider.get_attribute("max"), "播放")


@pytest.mark.parametrize("lab", LABS)
def test_it_is_small_fits_a_phone_and_answers_to_a_finger(lab, open_lab, folder):
    assert (folder / f"{lab}.html").stat().st_size <= 8e6
    page = open_lab(lab, viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    page.locator("details").evaluate_all("parts => parts.forEach(part => part.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for form in page.locator(".explorer").all():
        before = form.locator(".moving").last.inner_html()
        form.locator("[type=range]").first.tap(position={"x": 5, "y": 15})
        assert form.locator(".moving").last.inner_html() != before
        assert all(half.bounding_box()["width"] > 350 for half in form.locator(".half").all())
    slider = page.locator(".knob:has(.nudge) input").first
    notch = int(slider.input_value())
    page.get_by_label("调大一格").first.tap()
    assert int(slider.input_value()) == notch + 1


def test_printing_unfolds_the_answers_and_folds_them_again(open_lab):
    page = open_lab(LABS[0])
    count_folded = "document.querySelectorAll('details:not([open])').length"
    folded = page.evaluate(count_folded)
    page.evaluate(f"addEventListener('beforeprint', () => window.onPaper = {count_folded})")
    page.pdf()
    assert page.evaluate("window.onPaper") == 0 < folded == page.evaluate(count_folded)


def test_with_no_script_the_opening_frame_is_there(open_lab):
    form = open_lab(LABS[0], java_script_enabled=False).locator(".explorer:has(.gdlab-zones)")
    assert "α = 1e-7" in form.inner_text() and "JavaScript" in form.inner_text()
    assert form.locator(".moving path").count()
