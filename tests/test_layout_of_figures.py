"""Every figure, on the houses: its words can be read, and its frames fit what is drawn."""

from functools import partial
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.transforms import Bbox

import lab_utils_multi as lab
from gdlab.plots.lettering import cjk_font
from gdlab.plots.marks import Bars, Mark
from gdlab.plots.sheet import live_sheet
from gdlab.plots.trail import Trail
from gdlab.widgets.scene import Scene
from tests.controls import act, press
from tests.drawn import are_at, painted, pixels

X, Y = lab.load_house_data()
X_NORM = lab.zscore_normalize_features(X)[0]
BEST = lab.cost_surface(X, Y)
WIDE = np.c_[X, X**2, X[:, :1] ** 0.5]


def history(steps, alpha):
    return lab.run_gradient_descent(X, Y, steps, alpha, verbose=False)[2]


def stepped():
    explorer = lab.explore_one_weight(X[:, 0], Y)
    act(explorer, explorer.alpha.box, "9e-7")
    press(explorer, "Step" if "Step" in explorer.answer["picture"] else "走一步")
    return explorer


def trained(**options):
    explorer = lab.explore_training(X, Y, **options)
    act(explorer, explorer.slider, explorer.slider.last)
    return explorer


FIGURES = {
    "features": lambda: lab.plot_features(X, Y),
    "many features": lambda: lab.plot_features(WIDE, Y),
    "fit": lambda: lab.plot_fit(X, Y, BEST.w, BEST.b),
    "line": lambda: lab.plot_fit(X[:, 0], Y, 0.2, 0),
    "fits": lambda: lab.plot_fits(X, Y, dict.fromkeys("abc", (BEST.w, BEST.b))),
    "zigzag": lambda: lab.plot_cost_i_w(X, Y, history(10, 9e-7)),
    "too large": lambda: lab.plot_cost_i_w(X, Y, history(10, 9.9e-7)),
    "rates": lambda: lab.plot_convergence({a: history(15, a) for a in (1e-8, 1e-7, 9e-7)}),
    "bowls": lambda: lab.plot_bowls(X, Y),
    "stages": lambda: lab.plot_scaling(X),
    "contours": lambda: lab.plt_equal_scale(X, X_NORM, Y),
    "one weight": stepped,
    "α": lambda: lab.explore_learning_rate(X, Y),
    "training": trained,
    "race": lambda: trained(race=True),
    "scaling": lambda: lab.explore_scaling(X, Y),
    "prediction": lambda: lab.explore_prediction(X, Y),
}


def drawn(name):
    explorer = FIGURES[name]()
    sheet = explorer.scene.sheet if explorer else plt.gcf()
    sheet.draw_without_rendering()
    return sheet


def boxes_of_words(sheet):
    texts = [*sheet.texts, *(text for key in sheet.legends for text in key.get_texts())]
    for ax in sheet.axes:
        texts += [ax.title, ax.xaxis.label, ax.yaxis.label]
        texts += [*ax.get_xticklabels(), *ax.get_yticklabels()]
    return [(text.get_text(), text.get_window_extent()) for text in texts if text.get_text()]


def lies_within(inner, outer):
    return outer.contains(*inner.min) and outer.contains(*inner.max)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", FIGURES)
def test_no_word_or_panel_is_cut_off_or_lies_on_another(name, language):
    if language == "zh" and not cjk_font():
        pytest.skip("no CJK font is installed")
    lab.set_language(language)
    sheet = drawn(name)
    boxes = [*boxes_of_words(sheet), *(("a panel", ax.bbox) for ax in sheet.axes)]
    boxes = [(words, box.padded(-1.5)) for words, box in boxes]
    assert [words for words, box in boxes if not lies_within(box, sheet.bbox)] == []
    clashes = [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]
    assert clashes == [] and not any("…" in words for words, _ in boxes)
    assert all(min(ax.bbox.size) > sheet.dpi for ax in sheet.axes)
    assert min(Bbox.union([box for _, box in boxes]).size / sheet.bbox.size) > 0.4


@pytest.mark.parametrize("explore", [lab.explore_scaling, partial(lab.explore_training, race=True)])
def test_long_names_stay_on_the_sheet_and_off_the_panels(explore):
    sheet = explore(X, Y, [f"{letter} LONG NAME OF A COLUMN" * 3 for letter in "ABCD"]).scene.sheet
    sheet.draw_without_rendering()
    for words, box in boxes_of_words(sheet):
        assert lies_within(box.padded(-1.5), sheet.bbox), words
        assert not any(box.padded(-1.5).overlaps(ax.bbox) for ax in sheet.axes), words


@pytest.mark.parametrize("name", FIGURES)
def test_the_data_and_the_steps_are_in_the_frame_and_fill_a_good_part_of_it(name):
    for ax in drawn(name).axes:
        lines = [
            line
            for line in ax.lines
            if line.get_marker() in ("o", "s")
            or getattr(line, "dot_size", 0)
            or isinstance(line, Bars)
        ]
        points = pixels(ax, np.vstack([line.get_xydata() for line in lines]))
        assert ax.xaxis_inverted() + ax.yaxis_inverted() == isinstance(lines[0], Bars)
        assert all(ax.bbox.padded(1).contains(*point) for point in points)
        assert name == "bowls" or max(np.ptp(points, axis=0) / ax.bbox.size) > 0.3


@pytest.mark.parametrize("name", ["zigzag", "too large", "one weight", "contours"])
def test_each_number_is_beside_its_step_and_on_no_dot(name):
    trails = [line for line in drawn(name).findobj(Mark) if painted(line).texts]
    for trail in trails:
        marks = painted(trail)
        steps = pixels(trail.axes, trail.get_xydata())
        for text, spot in marks.texts.items():
            middle = pixels(trail.axes, spot) + (4.5 * len(text), 5)
            assert 10 < np.hypot(*(steps[int(text)] - middle)) < 26
            assert np.hypot(*(pixels(trail.axes, marks.dots) - middle).T).min() > 8
    assert trails


@pytest.mark.parametrize(
    ("outside", "edge"),
    [((5, 4), (2, 1.75)), ((1.5, 9), (1 + 1 / 16, 2)), ((-3, 0), (0, 0.75)), ((1, -7), (1, 0))],
)
def test_a_run_that_leaves_the_frame_ends_there_in_an_arrow_along_its_way(outside, edge):
    ax = live_sheet(340).halves()[0]
    ax.set(xlim=(0, 2), ylim=(0, 2))
    trail = Trail(ax)
    trail.follow([0.5, 1, outside[0]], [0.5, 1, outside[1]])
    marks = painted(trail)
    ((tip, base),) = marks.heads
    way = np.subtract(outside, 1)
    assert are_at(ax, marks.lines[0], [(0.5, 0.5), (1, 1), edge])
    assert (tip - base) / np.hypot(*(tip - base)) == pytest.approx(way / np.hypot(*way), abs=0.02)


def test_a_run_that_leaves_and_comes_back_is_cut_at_the_frame():
    sheet = live_sheet(340)
    ax = sheet.halves()[0]
    ax.set(xlim=(0, 2), ylim=(0, 2))
    trail = Trail(ax, dot_size=5)
    for heights, frames in (([1, 1.5, 1], 1), ([1, 9, 1], 2)):
        trail.follow([0.5, 1, 1.5], heights)
        assert Scene(sheet, [trail]).moving_svg().count("<svg") == frames
    assert {round(x, 1) for x, _ in painted(trail).dots} == {0.5, 1.5}


def test_the_first_20_steps_of_a_run_have_a_dot_each_and_in_the_bowl_an_arrow():
    lab.plot_cost_i_w(X, Y, history(30, 9.29e-7))
    assert len(painted(plt.gcf().axes[1].lines[-1]).heads) == 20
    for steps, dots in ((20, 21), (21, 0)):
        lab.plot_convergence({"run": history(steps, 1e-7)})
        assert len(np.unique(painted(plt.gcf().axes[0].lines[-1]).dots, axis=0)) == dots


def test_the_contours_are_nested_and_run_from_near_the_minimum_to_the_corners():
    ax = drawn("contours").axes[1]
    widths = [np.ptp(pixels(ax, ring.vertices)[:, 0]) for ring in ax.collections[0].get_paths()]
    assert widths == sorted(widths, reverse=True)
    assert widths[0] > ax.bbox.width > 10 * widths[-1] > 10


@pytest.mark.parametrize(("age", "side"), [("900", 0), ("-900", 1)])
def test_a_price_beyond_the_frame_is_an_arrow_that_leaves_it(age, side):
    explorer = lab.explore_prediction(X, Y)
    act(explorer, explorer.dials[1].box, age)
    by_size = explorer.view.moving[0]
    marks = painted(by_size)
    assert len(marks.heads) == 1 and not len(marks.dots)
    assert marks.lines[0][-1, 1] == pytest.approx(by_size.axes.get_ylim()[side], abs=2)
