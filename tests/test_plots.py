import statistics
import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.text import Text
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from sklearn.preprocessing import StandardScaler

import lab_utils_multi as lab
from gdlab.plots import lettering
from gdlab.plots.contours import ContourView, valley_pair
from gdlab.plots.names import named_data
from gdlab.plots.sheet import live_sheet
from tests.browser import ROOT
from tests.drawn import are_at, labelled, painted, pixels, textbook_run
from tests.strategies import wild_table


def texts():
    return {text.get_text(): text for text in plt.gcf().findobj(Text)}


def run(*arguments, **options):
    return lab.run_gradient_descent(*arguments, verbose=False, **options)


@pytest.mark.parametrize("alpha", [9.9e-7, 9e-7, 1e-7])
def test_the_bowl_is_the_true_cost_and_the_steps_are_the_run(houses, alpha):
    lab.plot_cost_i_w(*houses, run(*houses, 10, alpha)[2])
    (left, right), (path, costs) = plt.gcf().axes, textbook_run(*houses, 10, alpha)
    across, heights = labelled(right, "the bowl").get_xydata().T
    w, b = path[-1, :-1], path[-1, -1]
    assert heights == pytest.approx([lab.compute_cost(*houses, [w0, *w[1:]], b) for w0 in across])
    assert are_at(left, painted(labelled(left, "steps")).lines[0], np.c_[range(11), costs])
    assert are_at(right, painted(right.lines[-1]).lines[0], np.c_[path[:, 0], costs])
    assert labelled(right, "minimum").get_ydata()[0] == pytest.approx(381.907)


def test_arrows_point_the_way_and_numbers_sit_by_their_own_steps(houses):
    lab.plot_cost_i_w(*houses, run(*houses, 10, 9e-7)[2])
    ax, (path, costs) = plt.gcf().axes[1], textbook_run(*houses, 10, 9e-7)
    steps = painted(ax.lines[-1])
    pointing = [np.sign(tip[0] - base[0]) for tip, base in steps.heads]
    assert pointing == np.sign(np.diff(path[:, 0])).tolist()
    assert set(steps.texts) == {"0", "1", "2", "3", "10"}
    for text, spot in steps.texts.items():
        distances = np.hypot(*(pixels(ax, np.c_[path[:, 0], costs]) - pixels(ax, spot)).T)
        assert distances.argmin() == int(text)


def test_the_bowl_lies_along_the_steepest_feature_wherever_its_column_is(houses):
    X, y = houses[0][:, [1, 2, 0, 3]], houses[1]
    lab.plot_cost_i_w(X, y, run(X, y, 10, 9e-7)[2])
    ax, (path, costs) = plt.gcf().axes[1], textbook_run(X, y, 10, 9e-7)
    assert "w[2]" in ax.get_xlabel() and "w[2]" in ax.get_title()
    assert are_at(ax, painted(ax.lines[-1]).lines[0], np.c_[path[:, 2], costs])
    lab.plt_equal_scale(X, X, y)
    assert "w[2]" in plt.gcf().axes[0].get_xlabel() and "w[0]" in plt.gcf().axes[0].get_ylabel()


@pytest.mark.parametrize("alpha", [0.01, 0.1, 1e-5])
def test_a_wild_alpha_shows_its_first_jumps_up_the_bowl(houses, alpha):
    lab.plot_cost_i_w(*houses, run(*houses, 1000, alpha)[2])
    ax, (path, costs) = plt.gcf().axes[1], textbook_run(*houses, 4, alpha)
    dots = painted(ax.lines[-1]).dots[:5]
    assert are_at(ax, dots, np.c_[path[:, 0], costs]) and "log scale" in ax.get_ylabel()
    assert np.hypot(*np.diff(pixels(ax, dots), axis=0).T).min() > 40
    assert np.ptp(pixels(ax, painted(labelled(ax, "the bowl")).lines[0])[:, 0]) > 200


def test_a_learners_own_history_is_drawn_like_the_labs(houses):
    path, costs = textbook_run(*houses, 10, 9e-7)
    lab.plot_cost_i_w(*houses, [(list(row[:-1]), row[-1]) for row in path])
    ax = plt.gcf().axes[1]
    assert are_at(ax, painted(ax.lines[-1]).lines[0], np.c_[path[:, 0], costs])
    overflowed = [(np.zeros(4), 0), (np.ones(4), 1), (np.full(4, np.inf), np.nan)]
    lab.plot_cost_i_w(*houses, overflowed)
    assert "entry 1 " in plt.gcf().get_suptitle()


W = np.ones(4)


@pytest.mark.parametrize("hist", [[], [9.0, 8.0], {"cost": [1]}, [(0, W)], [W], [(W, 0), (W, 1)]])
def test_any_other_history_is_shown_the_form(houses, hist):
    with pytest.raises(ValueError, match=r"append\(\(w.copy\(\), b\)\)"):
        lab.plot_cost_i_w(*houses, hist)


def test_the_contours_are_true_and_the_path_is_a_real_descent_of_two_weights(houses):
    X, y = houses
    X_norm = lab.zscore_normalize_features(X)[0]
    lab.plt_equal_scale(X, X_norm, y)
    for ax, features in zip(plt.gcf().axes, (X, X_norm), strict=True):
        best = LinearRegression().fit(features, y)
        w, b = np.array([0, 0, *best.coef_[2:]]), best.intercept_
        alpha = 0.9 * lab.cost_surface(features, y).alpha_limit
        for point in labelled(ax, "50 steps").get_xydata():
            assert point == pytest.approx(w[:2])
            w[:2] -= alpha * lab.compute_gradient(features, y, w, b)[1][:2]
        assert labelled(ax, "minimum").get_xydata()[0] == pytest.approx(best.coef_[:2])
        for ring in ax.collections[0].get_paths():
            on_curve = ring.vertices[::3]
            costs = [lab.compute_cost(features, y, [*spot, *w[2:]], b) for spot in on_curve]
            assert np.ptp(costs) < 1e-6 * costs[0]
        ratio = np.linalg.cond(features[:, :2])
        assert ax.texts[0].get_text().startswith(f"valley {ratio:,.{int(ratio < 10)}f}×")
    assert np.ptp(pixels(ax, [[0, 0], [1, 1]]), axis=0).std() < 1e-9  # the same unit both ways


@pytest.mark.parametrize("table", [*map(wild_table, range(30))])
def test_the_contours_hold_the_first_step_and_pass_over_constant_features(table):
    X, y = table
    surface = lab.cost_surface(X, y)
    pair = valley_pair(surface)
    view = ContourView(live_sheet(340).halves()[0], named_data(X, y)[2])
    view.survey(surface, pair, "")
    view.show(surface.alpha_limit / 2)
    assert all(view.ax.viewLim.contains(*point) for point in view.path.get_xydata()[:2])
    varying = np.flatnonzero(np.ptp(X, axis=0))
    assert not len(varying) or set(pair) <= {*varying, X.shape[1]}


def test_a_forecast_continues_its_own_run(houses):
    start = [0.2, 0, 0, 0], 50.0
    lab.plot_convergence({"mine": run(*houses, 10, 9e-7, start=start)[2]}, forecast_to=3000)
    real, forecast = (line.get_xydata() for line in plt.gcf().axes[0].lines[1:])
    costs = run(*houses, 3000, 9e-7, start=start)[2].cost
    for steps, excess in (real.T, forecast.T):
        assert excess == pytest.approx(costs[steps.astype(int)] - 381.907, rel=1e-5)


def test_the_converged_line_is_1_percent_above_the_minimum(houses):
    lab.plot_convergence({"raw": run(*houses, 10, 9e-7)[2]}, forecast_to=1e9)
    assert labelled(plt.gcf().axes[0], "converged").get_ydata()[0] == pytest.approx(3.81907)
    assert "raw\nconverges at step 57,387,250" in texts()


def test_rates_share_one_pair_of_axes_whose_frame_shows_the_stall(houses):
    lab.plot_convergence({alpha: run(*houses, 3000, alpha)[2] for alpha in (1e-7, 9e-7)})
    (ax,) = plt.gcf().axes
    for alpha in (1e-7, 9e-7):
        costs = textbook_run(*houses, 3000, alpha)[1]
        assert labelled(ax, str(alpha)).get_xydata() == pytest.approx(np.c_[range(3001), costs])
    floor = labelled(ax, "minimum").get_ydata()[0]
    assert floor == pytest.approx(381.907) and ax.get_ylim()[1] > costs[100]
    assert np.ptp(pixels(ax, [[0, floor], [0, costs[-1]]])[:, 1]) > 50


def test_a_learners_own_runs_of_one_weight_are_judged_without_b(houses):
    x, y = houses[0][:, 0], houses[1]
    runs = {alpha: [(0.0, 0)] for alpha in (1e-7, 4e-7, 9.9e-7)}
    for alpha, steps in runs.items():
        for _ in range(20):
            w = steps[-1][0]
            steps.append((w - alpha * np.mean((w * x - y) * x), 0))
    lab.plot_convergence(runs, data=(x, y))
    ax = plt.gcf().axes[0]
    assert labelled(ax, "1e-07").get_ydata()[10] == pytest.approx(737.1, abs=0.05)
    key = ["1e-07\nconverges at step 16", "4e-07\nconverges at step 2", "9.9e-07"]
    assert {*key, "minimum, 630.2 (no b)"} <= texts().keys()
    assert len({labelled(ax, name).get_color() for name in key}) == 3
    with pytest.raises(ValueError, match=r"data=\(X, y\)"):
        lab.plot_convergence(runs)


def squares_and_dots(ax):
    return [painted(mark).dots for mark in ax.lines[-2:]][::-1]


def test_with_several_features_the_fit_is_predicted_against_real(houses):
    X, y = houses
    w, b = [0.1, -5, 3, -0.5], 40
    lab.plot_fit(X, y, w, b)
    (ax,), points = plt.gcf().axes, np.c_[y, X @ w + b]
    is_far = abs(X @ w + b - y) > 40
    far, near = squares_and_dots(ax)
    assert are_at(ax, far, points[is_far]) and are_at(ax, near, points[~is_far])
    assert np.array_equal(*labelled(ax, "exactly").get_data()) and "off by over $40,000" in texts()
    assert (ax.get_xlabel()[:10], ax.get_ylabel()[:15]) == ("real price", "predicted price")
    assert f"${1000 * root_mean_squared_error(y, X @ w + b):,.0f}" in ax.get_title()
    with pytest.raises(ValueError, match="smaller α"):
        lab.plot_fit(X, y, *run(X, y, 1000, 0.1)[:2])


def test_with_one_feature_the_fit_lies_on_the_data():
    lab.plot_fit([1, 2, 3], [2, 4, 6], 2, 0.5)
    (ax,) = plt.gcf().axes
    assert ax.get_title() == "Typical miss 0.5 (cost 0.125)"
    assert labelled(ax, "real").get_xydata().tolist() == [[1, 2], [2, 4], [3, 6]]
    assert are_at(ax, painted(labelled(ax, "predicted")).dots, [[1, 2.5], [2, 4.5], [3, 6.5]])


def test_side_by_side_on_one_scale_the_better_fit_has_far_fewer_far_misses(houses):
    best = LinearRegression().fit(*houses)
    stopped = run(*houses, 10**4, 9e-7, tol=1e-3)[:2]
    lab.plot_fits(*houses, {"stopped": stopped, "$b$": (best.coef_, best.intercept_)})
    left, right = plt.gcf().axes
    assert left.axis() == right.axis() and left.bbox.x1 < right.bbox.x0
    assert right.get_title() == "$b$: typical miss $27,637" and "$33,798" in left.get_title()
    assert len(squares_and_dots(left)[0]) > 1.5 * len(squares_and_dots(right)[0])
    with pytest.raises(ValueError, match="with their labels"):
        lab.plot_fits(*houses, [stopped])


def test_each_bowl_is_the_cost_as_one_parameter_moves_and_its_steps_are_descent(houses):
    X, y = houses
    lab.plot_bowls(X, y)
    axes = plt.gcf().axes
    assert len({ax.axis() for ax in axes}) == 1
    for row, features in ((axes[:5], X), (axes[5:], StandardScaler().fit_transform(X))):
        A = np.c_[features, np.ones(len(y))]
        errors = A @ np.linalg.lstsq(A, y)[0] - y
        alpha = 0.5 / np.mean(A**2, axis=0).max()
        for ax, column in zip(row, A.T, strict=True):
            bowl, steps = (line.get_xydata() for line in ax.lines)
            for gap, height in [*bowl, *steps]:
                rise = np.mean((errors + gap * column) ** 2) - np.mean(errors**2)
                assert height == pytest.approx(rise, abs=1e-6)
            slopes = [np.mean((errors + gap * column) * column) for gap in steps[:-1, 0]]
            assert np.diff(steps[:, 0]) == pytest.approx(-alpha * np.array(slopes), rel=1e-4)
    assert axes[0].get_title() == "size\nλ = 2,148,467" and axes[9].get_title() == "b\nλ = 1"
    shares = [ax.get_xlabel().split()[0] for ax in axes]
    assert shares == ["97%", "<0.1%", "<0.1%", "0.3%", "<0.1%", *["97%"] * 5]


def test_of_many_bowls_the_sharpest_and_the_flattest_are_drawn():
    X = np.random.default_rng(0).normal(size=(50, 30))
    X[:, [7, 19]] *= 1e3, 1e-3
    lab.plot_bowls(X, X[:, 0])
    assert {"x[7]", "x[19]", "b"} < {ax.get_title().split()[0] for ax in plt.gcf().axes}
    assert "4 of 30" in plt.gcf().get_suptitle()


@pytest.mark.parametrize("name", ["TOTAL ANNUAL HOUSEHOLD WATER USE (M3) " * 3, "w" * 300])
def test_a_long_target_name_stays_beside_its_own_panel(houses, name):
    sheet = lab.explore_training(*houses, race=True, target_name=name).scene.sheet
    sheet.draw_without_rendering()
    ax = sheet.axes[0]
    label = ax.yaxis.label.get_window_extent()
    assert ax.bbox.y0 - 8 < label.y0 < label.y1 < ax.bbox.y1 + 8


def test_the_stages_of_a_z_score_are_drawn_on_equal_axes(houses):
    lab.plot_scaling(houses[0])
    pair = houses[0][:, [0, 3]]
    stages = pair, pair - pair.mean(axis=0), StandardScaler().fit_transform(pair)
    for ax, expected in zip(plt.gcf().axes, stages, strict=True):
        assert ax.lines[-1].get_xydata() == pytest.approx(expected)
        assert ax.get_xlim() == ax.get_ylim() and ax.bbox.width == pytest.approx(ax.bbox.height)
    labels = [ax.get_xlabel() for ax in plt.gcf().axes]
    assert labels == ["size (sq ft)", "size (sq ft)", "size, as a z-score"]


def test_scaling_leaves_a_histogram_its_shape(houses):
    _, axes = plt.subplots(2)
    lab.norm_plot(axes[0], houses[0][:, 3])
    lab.norm_plot(axes[1], lab.zscore_normalize_features(houses[0])[0][:, 3])
    raw, scaled = (ax.patches[0].get_data().values for ax in axes)
    assert raw.sum() == 345 and np.array_equal(raw, scaled)
    ages = houses[0][:, 3].tolist()
    counts, edges, _ = axes[0].patches[0].get_data()
    assert len(counts) == 21 and counts.tolist() == np.histogram(ages, edges)[0].tolist()
    assert (
        axes[0].get_title() == f"μ = {statistics.mean(ages):.1f}, σ = {statistics.pstdev(ages):.1f}"
    )


def test_features_are_drawn_against_the_target_with_their_correlation(houses):
    lab.plot_features(*houses)
    expected = [f"r = {np.corrcoef(column, houses[1])[0, 1]:.2f}" for column in houses[0].T]
    assert [ax.get_title() for ax in plt.gcf().axes] == expected
    for ax, column in zip(plt.gcf().axes, houses[0].T, strict=True):
        assert np.array_equal(ax.lines[0].get_xydata(), np.c_[column, houses[1]])
        assert not ax.yaxis_inverted() and not ax.xaxis_inverted()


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
    assert {"x[0]", "bedrooms", "floors"} <= texts().keys()
    lab.set_language("zh")
    lab.plot_fit(houses[0][:, 0], houses[1], 0, 0)
    lettering.cjk_font.cache_clear()
    assert capsys.readouterr().out.count("Install Noto Sans CJK") == 1
    assert {"size (sq ft)", "price ($1000s)", "predicted"} <= texts().keys()


def test_the_helper_changes_no_global_setting_and_imports_no_table_library():
    script = (
        "import sys, matplotlib as m; m.use('agg'); before = m.rcParams.copy();"
        "import lab_utils_multi as lab; lab.explore_scaling(*lab.load_house_data());"
        "print(before == m.rcParams, {'chardet', 'openpyxl', 'pandas'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed.strip() == "True set()"
