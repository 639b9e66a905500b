"""From an arrow key to a changed picture in real JupyterLab: the explorers and their peers.

python -m benchmarks.sliders
"""

import time

import numpy as np

from benchmarks.page import open_exported_page, page_latencies
from tests.browser import jupyterlab

ROUNDS, PRESSES = 12, 5
SET_UP = "from benchmarks.peers import *"
CASES = {
    "bare ipywidgets round trip": "bare()",
    "α explorer": "explore_learning_rate(X, y)",
    "α, bqplot": "alpha_in_bqplot()",
    "α, ipympl": "alpha_in_ipympl()",
    "α, interact": "alpha_in_interact()",
    "one-weight explorer": "explore_one_weight(X[:, 0], y)",
    "scaling explorer": "explore_scaling(X, y)",
    "training explorer": "explore_training(X, y)",
    "training explorer, race": "explore_training(X, y, race=True)",
    "prediction explorer": "explore_prediction(X, y)",
}
RATIOS = [
    *(("α, bqplot", name) for name in CASES if "explorer" in name),
    ("α, ipympl", "α explorer"),
    ("α, interact", "α explorer"),
    ("α, bqplot", "α, exported page"),
    *((name, "bare ipywidgets round trip") for name in CASES if "explorer" in name),
]

# Resolves with the times from the key press to the picture's last change, and to its paint.
WATCH = """() => {
  const output = document.querySelector('.jp-OutputArea'), times = {};
  const isPicture = node => node.nodeType == 1 &&
    (node.matches('img, path.line, .gdlab-words, .bare') || node.querySelector('img'));
  window.measured = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('the picture did not change')), 5000);
    const finish = () => { watcher.disconnect(); resolve([times.changed, times.painted]) };
    const changed = () => {
      times.changed = performance.now() - times.key;
      requestAnimationFrame(() => setTimeout(() => times.painted = performance.now() - times.key));
      clearTimeout(times.quiet);
      times.quiet = setTimeout(finish, 60);
    };
    const touched = record => record.type == 'attributes' ? [record.target] : record.addedNodes;
    const watcher = new MutationObserver(records =>
      records.some(record => [...touched(record)].some(isPicture)) && changed());
    watcher.observe(output, {subtree: true, childList: true, attributeFilter: ['d', 'src']});
    const draw = CanvasRenderingContext2D.prototype;
    window.drawImage ??= draw.drawImage;
    draw.drawImage = function (...given) { changed(); return window.drawImage.apply(this, given) };
    addEventListener('keydown', () => times.key = performance.now(), {once: true, capture: true});
  });
}"""


def latencies(page):
    page.locator(".noUi-handle").first.focus()
    for key in ["ArrowRight"] * PRESSES + ["ArrowLeft"] * PRESSES:
        page.evaluate(WATCH)
        page.keyboard.press(key)
        time.sleep(0.05)  # Playwright must not compete for the processor meanwhile
        yield page.evaluate("window.measured")


def main():
    times = {name: [] for name in [*CASES, "α, exported page"]}
    with jupyterlab() as lab:
        pages = {name: lab.run(f"{SET_UP}\n{code}") for name, code in CASES.items()}
        exported = open_exported_page(lab.browser)
        time.sleep(5)
        # Taking turns gives every case the same share of the machine's bad moments.
        for _ in range(ROUNDS):
            for name, page in pages.items():
                times[name] += latencies(page)
            times["α, exported page"] += page_latencies(exported, PRESSES)
    medians = {name: np.median(values, axis=0) for name, values in times.items()}
    print(f"{'median ms':56}{'changed':>9}{'painted':>9}")
    for name, (changed, painted) in medians.items():
        print(f"{name:56}{changed:9.1f}{painted:9.1f}")
    for slower, faster in RATIOS:
        changed, painted = medians[slower] / medians[faster]
        print(f"{slower + ' / ' + faster:56}{changed:9.2f}{painted:9.2f}")


if __name__ == "__main__":
    main()
