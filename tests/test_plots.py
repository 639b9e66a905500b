import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.text import Text

import lab_utils_multi as lab
from gdlab.plots import lettering
from tests.browser import ROOT


def line(ax, label):
    (found,) = [line for line in ax.lines if line.get_label().startswith(label)]
    return found.get_xydata().T


def texts():
    return {text.get_text(): text for text in plt.gcf().findobj(Text)}


@pytest.mark.parametrize("alpha", [9.9e-7, 9e-7, 1e-7])
def test_the_bowl_is_the_true_cost_and_the_steps_are_the_run(houses, alpha):
    w, b, hist = lab.run_gradient_descent(*houses, 10, alpha)
    lab.plot_cost_i_w(*houses, hist)
    ax = plt.gcf().axes[1]
    across, costs = line(ax, "bowl")
    assert costs == pytest.approx([lab.compute_cost(*houses, [w0, *w[1:]], b) for w0 in across])
    assert np.array_equal(line(ax, "steps"), [hist.w[:, 0], hist.cost])
    assert across[0] < hist.w[:, 0].min() and hist.w[:, 0].max() < across[-1]


def test_the_path_on_the_contours_is_a_real_descent_of_two_weights(houses):
    X, y = houses
    X_norm = lab.zscore_normalize_features(X)[0]
    lab.plt_equal_scale(X, X_norm, y)
    for ax, features in zip(plt.gcf().axes, (X, X_norm), strict=True):
        surface = lab.cost_surface(features, y)
        w = np.array([0, 0, *surface.w[2:]])
        for point in line(ax, "50 steps").T:
            assert point == pytest.approx(w[:2])
            dj_dw = lab.compute_gradient(features, y, w, surface.b)[1]
            w[:2] -= 0.9 * surface.alpha_limit * dj_dw[:2]
    assert any("held" in text for text in texts())


def test_scaling_leaves_a_histogram_its_shape(houses):
    _, axes = plt.subplots(2)
    lab.norm_plot(axes[0], houses[0][:, 3])
    lab.norm_plot(axes[1], lab.zscore_normalize_features(houses[0])[0][:, 3])
    raw, scaled = (ax.patches[0].get_data().values for ax in axes)
    assert raw.sum() == 345 and np.array_equal(raw, scaled)


def test_features_are_titled_with_their_correlation(houses):
    lab.plot_features(*houses)
    expected = [f"r = {np.corrcoef(column, houses[1])[0, 1]:.2f}" for column in houses[0].T]
    assert [ax.get_title() for ax in plt.gcf().axes] == expected


def test_a_large_table_says_what_part_is_drawn():
    X = np.random.default_rng(0).normal(size=(1500, 30))
    lab.plot_features(X, X[:, 29])
    assert "x[29]" in texts() and not any("$" in text for text in texts())
    assert "12 of 30" in plt.gcf().get_suptitle() and "1,000 of 1,500" in plt.gcf().get_suptitle()


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[1, 2, 3]], [4]),
        ([[0, 0], [0, 0]], [1, 2]),
        ([[1, 1], [2, 2], [4, 4]], [0, 0, 0]),
        ([1e-9, 2e-9, 4e-9], [1e9, 3e9, 2e9]),
    ],
)
@pytest.mark.parametrize(("steps", "alpha"), [(0, None), (50, None), (5000, 1e3)])
def test_awkward_data_and_runs_still_draw(X, y, steps, alpha):
    hist = lab.run_gradient_descent(X, y, steps, alpha)[2]
    lab.plot_features(X, y)
    lab.plot_cost_i_w(X, y, hist)
    lab.plot_convergence({"run": hist}, 1e6)
    lab.plt_equal_scale(X, X, y)
    figures = [plt.figure(number) for number in plt.get_fignums()]
    assert len(figures) == 4
    assert all(np.isfinite(ax.axis()).all() for figure in figures for ax in figure.axes)


def test_names_are_not_read_as_formulas(houses):
    names = ["<b>", "$x_1$", "cost $ per m²", r"$\broken$"]
    lab.plot_features(*houses, names)
    assert not any(texts()[name].get_parse_math() for name in names)


def test_chinese_names_get_a_font_that_has_them(houses):
    if not lettering.cjk_font():
        pytest.skip("no CJK font is installed")
    lab.plot_features(*houses, ["面积 (m²)", "卧室数", "楼层数", "房龄"], target_name="价格")
    assert texts()["价格"].get_fontfamily()[0] in lettering.CJK_FONTS


def test_without_a_chinese_font_one_message_says_what_to_install(houses, capsys, monkeypatch):
    monkeypatch.setattr(lettering, "CJK_FONTS", ())
    lettering.cjk_font.cache_clear()
    for _ in range(2):
        lab.plot_features(*houses, ["面积", "卧室数", "floors", "房龄"])
    lettering.cjk_font.cache_clear()
    assert capsys.readouterr().out.count("Install Noto Sans CJK") == 1
    assert {"x[0]", "floors"} <= texts().keys()


def test_the_helper_changes_no_global_setting_and_imports_no_table_library():
    script = (
        "import sys, matplotlib as m; m.use('agg'); before = m.rcParams.copy();"
        "import lab_utils_multi as lab; lab.explore_scaling(*lab.load_house_data());"
        "print(before == m.rcParams, {'pyarrow', 'openpyxl', 'pandas'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed.strip() == "True set()"
