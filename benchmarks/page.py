"""The exported page's α slider, for benchmarks/sliders.py to time beside the others."""

import tempfile
import time
from pathlib import Path

from tests.teacher import code, gdlab, save

SOURCE = "from lab_utils_multi import *\nexplore_learning_rate(*load_house_data())"
ALPHA_EXPLORER = ".explorer"
# Resolves with the times from the key press to the picture's change, and to its paint.
WATCH = """picture => {
  let key;
  addEventListener('keydown', () => key = performance.now(), {once: true, capture: true});
  window.measured = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('the picture did not change')), 5000);
    new MutationObserver((_, watcher) => {
      watcher.disconnect();
      const changed = performance.now() - key;
      requestAnimationFrame(() => setTimeout(() => resolve([changed, performance.now() - key])));
    }).observe(picture, {subtree: true, childList: true});
  });
}"""


def open_exported_page(browser):
    """The explorer, newly exported, in a window of the size that JupyterLab gets."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    with tempfile.TemporaryDirectory() as scratch:
        gdlab("--export", scratch, save(Path(scratch, "alpha.ipynb"), code(SOURCE)))
        page.goto(Path(scratch, "alpha.html").as_uri())
    page.locator(ALPHA_EXPLORER).scroll_into_view_if_needed()
    return page


def page_latencies(page, presses):
    """[changed, painted] in ms, for each of `presses` moves to the right and as many back."""
    page.locator(f"{ALPHA_EXPLORER} input").focus()
    for key in ["ArrowRight"] * presses + ["ArrowLeft"] * presses:
        page.locator(f"{ALPHA_EXPLORER} .picture").evaluate(WATCH)
        page.keyboard.press(key)
        time.sleep(0.05)  # Playwright must not compete for the processor meanwhile
        yield page.evaluate("window.measured")
