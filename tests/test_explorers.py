import base64
import gc
import re
import weakref
from functools import partial

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

import lab_utils_multi as lab
from tests.controls import controls, moving_layer, nudge, press, still_layer, words
from tests.drawn import are_at, labelled, painted, pixels, textbook_run

explore_race = partial(lab.explore_training, race=True)
EXPLORERS = [lab.explore_learning_rate, lab.explore_scaling, lab.explore_prediction, explore_race]
RANDOM = np.random.default_rng(0)


def table(explorer):
    rows = re.search("<table><tr>(.*)</table>", moving_layer(explorer))[1].split("<tr>")
    return {name: cells for _, name, *cells in (row.split("<td>") for row in rows[1:])}


def dollars(text):
    return float(re.sub("[$,]", "", text).replace("−", "-"))


# The α explorer


def test_moving_alpha_runs_descent_again_while_the_axes_hold_still(houses):
    explorer = lab.explore_learning_rate(*houses)
    axes, dial = still_layer(explorer), explorer.alpha
    for alpha, expected in ((9e-7, "Oscillating.*4,177"), (1e-7, "Slow.*737.6")):
        dial.slider.value = dial.notches.tolist().index(alpha)
        path, costs = textbook_run(*houses, 10, alpha)
        steps = explorer.view.moving[-1]
        assert are_at(steps.axes, painted(steps).lines[0], np.c_[path[:, 0], costs])
        assert re.search(expected, words(explorer)) and still_layer(explorer) == axes


def test_presets_steps_and_pinning(houses):
    explorer = lab.explore_learning_rate(*houses)
    dial = explorer.alpha
    for label, alpha in (("Too large", "9.9e-7"), ("Too small", "1e-7"), ("Zigzag", "9e-7")):
        press(explorer, label)
        assert dial.box.value == alpha and dial.notches[dial.slider.value] == float(alpha)
    press(explorer, "Pin")
    dial.box.value, explorer.steps.value = "1e-7", 1
    assert "Pinned: α = 9e-7, cost 4,177 at step 10" in words(explorer)
    assert "8,940" in words(explorer) and "stroke-dasharray" in moving_layer(explorer)
    press(explorer, "Unpin")
    assert "Pinned" not in words(explorer) and "stroke-dasharray" not in moving_layer(explorer)
    explorer.steps.value = 200
    assert painted(explorer.view.moving[-2]).lines[0][-1, 0] == pytest.approx(200, abs=0.5)


@pytest.mark.parametrize("typed", ["0", "-1", "fast", "", "nan", "0,01", "<b>"])
def test_a_typed_alpha_may_lie_beyond_the_slider_but_a_refused_one_is_told_why(houses, typed):
    explorer = lab.explore_learning_rate(*houses)
    dial = explorer.alpha
    dial.box.value = " ０．０１"
    dial.box.value = typed
    assert dial.box.value == "0.01" and dial.slider.value == dial.slider.max
    assert re.match("α cannot be .* stays at 0.01.*α = 0.01 is not below", words(explorer))
    assert "“<" not in moving_layer(explorer)
    nudge(dial.slider)
    assert "cannot" not in words(explorer)


def test_each_zone_of_the_track_is_named_for_what_descent_does_there(houses):
    dial = lab.explore_learning_rate(*houses).alpha
    widths, names = zip(*re.findall(r"width:(.*?)%.*?<i>(.*?)<", dial.zones.value), strict=True)
    borders = np.cumsum([*map(float, widths)]) / 100
    for notch, alpha in enumerate(dial.notches):
        path, costs = textbook_run(*houses, 2, alpha)
        turns_back = path[2, 0] < path[1, 0] * (1 - 1e-3)
        does = "diverges" if costs[2] > costs[1] else "zigzags" if turns_back else "no overshoot"
        assert names[min(borders.searchsorted(notch / dial.slider.max), 2)] == does


# The scaling explorer


def test_the_scaling_explorer_forecasts_each_scaler(houses):
    explorer = lab.explore_scaling(*houses)
    expected = {"No scaling": "111,067,198", "Max": "558", "Mean": "162", "Z-score": "12"}
    for name, steps in expected.items():
        press(explorer, name)
        press(explorer, "half")
        assert re.search(f"Forecast: .* step {steps}\\.", words(explorer))
    explorer.alpha.box.value = "1"
    assert "stable on their own" in words(explorer)
    for name, alpha, is_told in [
        ("Z-score", 0.9, False),
        ("Mean", 0.9, False),
        ("Mean", 1.9, True),
    ]:
        press(explorer, name)
        explorer.alpha.set(alpha)
        assert ("do not zigzag on their own" in words(explorer)) == is_told
    across, up = controls(explorer, widgets.Dropdown)
    across.value = 1
    assert (across.value, up.value) == (1, 0) and "bedrooms" in explorer.contours.ax.get_xlabel()


def test_the_forecast_curve_is_the_run_at_the_chosen_alpha(houses):
    explorer = lab.explore_scaling(*houses)
    explorer.alpha.box.value = "0.003"
    before = still_layer(explorer)
    press(explorer, "Z-score")
    costs = textbook_run(StandardScaler().fit_transform(houses[0]), houses[1], 3000, 0.003)[1]
    for curve in explorer.forecast.moving:
        steps, excess = curve.get_xydata()[curve.get_xdata() <= 3000].T
        assert len(steps) > 9 and excess + 381.907 == pytest.approx(costs[steps.astype(int)], 1e-5)
    assert still_layer(explorer) != before


# The prediction explorer


def choose(explorer, *house):
    for j, value in enumerate(house):
        explorer.dials[j].box.value = f"{value:,}"
    return words(explorer)


def test_the_prediction_explorer_prices_a_house_and_shows_its_working(houses):
    explorer, house = lab.explore_prediction(*houses), [1200, 3, 1, 40]
    scaler = StandardScaler().fit(houses[0])
    model = LinearRegression().fit(scaler.transform(houses[0]), houses[1])
    z = scaler.transform([house])[0]
    price = model.predict([z])[0]
    assert choose(explorer, *house).startswith(f"Predicted price: ${1000 * price:,.0f}. feature")
    rows = table(explorer)
    assert list(rows)[:4] == ["size (sq ft)", "age (years)", "floors", "bedrooms"]
    for j, (raw, scaled, weight, adds), dot in zip(
        [0, 3, 2, 1], rows.values(), explorer.view.moving, strict=False
    ):
        assert dollars(raw) == house[j] and dollars(scaled) == pytest.approx(z[j], 1e-3)
        expected = 1000 * model.coef_[j] * np.array([1, z[j]])
        assert [dollars(weight), dollars(adds)] == pytest.approx(expected, abs=0.5)
        assert are_at(dot.axes, painted(dot).dots[0], [house[j], price])
        real = labelled(dot.axes, "real").get_xydata()
        assert np.array_equal(real, np.c_[houses[0][:, j], houses[1]])


def test_it_knows_a_strange_house(houses):
    explorer = lab.explore_prediction(*houses)
    assert "so unusual a mix" in choose(explorer, 590, 5, 1, 40)
    assert "age (years) runs from 10 to 99" in choose(explorer, 1200, 3, 1, 120)
    explorer.forget.value = True
    assert re.search(r"price: \$5\d,\d{3},\d{3}", words(explorer))


def test_it_opens_on_a_real_row_and_its_sliders_reach_the_data(houses):
    size, y = houses[0][:, 0], houses[1]
    X = np.c_[size, (0.0929 * size).round(), np.exp(RANDOM.normal(24, 3, 345)), np.full(345, 2024)]
    explorer = lab.explore_prediction(X, y, ["feet", "metres", "gdp", "year"])
    dials = [explorer.dials[j] for j in range(4)]
    assert [dial.value for dial in dials] in X.tolist() and "trust" not in words(explorer)
    assert re.search("never varies: year.*metres repeats feet", words(explorer))
    for dial, column in zip(dials, X.T, strict=True):
        assert {column.min(), column.max()} <= set(dial.notches)
    assert np.ptp(np.searchsorted(dials[2].notches, np.percentile(X[:, 2], [25, 75]))) > 15


def test_any_of_many_features_can_be_moved():
    X = RANDOM.normal(size=(40, 9))
    explorer = lab.explore_prediction(X, X @ np.arange(9))
    (menu,) = controls(explorer, widgets.Dropdown)
    menu.value = 2
    explorer.dials[2].box.value = "1"
    assert list(table(explorer))[:6] == ["x[8]", "x[7]", "x[6]", "x[5]", "x[2]", "4 more"]
    assert table(explorer)["x[2]"][0] == "1"


def test_own_data_has_its_own_names_as_text_and_no_dollars():
    names = ["<b>", "$x_1$"]
    X, y = RANDOM.normal(size=(9, 2)), RANDOM.normal(size=9)
    explorer = lab.explore_prediction(X, y, names, target_name="<i>")
    shown = moving_layer(explorer)
    assert "&lt;b&gt;" in shown and "Predicted &lt;i&gt;" in shown and shown.count("$") == 2


# The training explorer


def go_to(explorer, step):
    explorer.slider.value = explorer.stops.index(step)


@pytest.mark.parametrize("step", [1, 100, 1000, 1200, 10_000])
def test_the_race_is_the_loop_whether_run_or_forecast(houses, step):
    X, y = houses
    explorer = explore_race(X, y)
    go_to(explorer, step)
    lanes = (X, 9e-7), (StandardScaler().fit_transform(X), 0.1)
    for (features, alpha), (_, fit, progress, caption) in zip(
        lanes, explorer.view.lanes, strict=True
    ):
        path, costs = textbook_run(features, y, step, alpha)
        best = LinearRegression().fit(features, y)
        shares = 100 * path[-1] / [*best.coef_, best.intercept_]
        predictions = features @ path[-1, :-1] + path[-1, -1]
        assert are_at(fit.predicted.axes, painted(fit.predicted).dots, np.c_[X[:, 0], predictions])
        assert progress.bars.get_xdata() == pytest.approx(shares)
        bars = painted(progress.bars)
        assert set(bars.texts) == {f"{round(share)}%" for share in shares}
        assert are_at(progress.bars.axes, bars.lines[0], [[0, 0], [shares[0], 0]])
        assert caption.text.endswith(f"${1000 * np.sqrt(2 * costs[-1]):,.0f}")
        assert caption.text.startswith(f"Step {step:,}") and caption.text in moving_layer(explorer)
        assert ("forecast" in caption.text) == (step > 1000)


def test_what_the_lessons_say_of_the_race(houses):
    explorer = explore_race(*houses)
    raw, scaled = (progress.bars for _, _, progress, _ in explorer.view.lanes)
    explorer.still_picture()
    assert raw.get_xdata().round().tolist() == [110, 0, 0, 4, 0]
    assert scaled.get_xdata().round().tolist() == [98, 94, 92, 102, 100]
    go_to(explorer, 10_000)
    assert raw.get_xdata().round().tolist() == [119, 0, 0, 45, 0]
    assert "57,387,250" not in words(explorer) and "step 59" in words(explorer)
    explorer.slider.value = explorer.slider.max
    assert "57,387,250" in words(explorer) and abs(raw.get_xdata() - 100).max() <= 1


def test_a_best_weight_of_zero_is_starred_and_its_bar_stays_in_sight():
    X = RANDOM.normal(size=(50, 2))
    explorer = lab.explore_training(X, 3 * X[:, 0] + 1)
    bars = explorer.view.lanes[0][2].bars
    labels = {label.get_text(): label.get_position()[1] for label in bars.axes.get_yticklabels()}
    assert labels == {"x[0]": 0, "x[1]*": 1, "b": 2}
    explorer.slider.value = explorer.slider.max
    assert "too small" in words(explorer) and abs(bars.get_xdata() - 100).max() <= 1
    with pytest.raises(ValueError, match="Choose one below"):
        lab.explore_training(X, X[:, 0], alpha=10)


# All of them


@pytest.mark.parametrize("explore", EXPLORERS)
def test_explorers_keep_to_themselves(explore):
    X, y = lab.load_house_data()
    first, second = explore(X, y), explore(X, y)
    X[:], y[:] = np.nan, np.nan
    untouched = moving_layer(second)
    nudge(controls(first)[0])
    assert moving_layer(second) == untouched != moving_layer(first) and "nan" not in words(first)
    assert " id=" not in untouched and "<style" not in untouched and not plt.get_fignums()


@pytest.mark.parametrize("explore", EXPLORERS)
def test_the_still_picture_and_the_layers_ignore_global_settings(houses, explore):
    plain = explore(*houses)
    settings = {"figure.constrained_layout.use": True, "figure.autolayout": True, "axes.grid": True}
    with plt.rc_context({**settings, "savefig.bbox": "tight", "figure.dpi": 200}):
        other = explore(*houses)
        picture = other._repr_mimebundle_()["image/png"]
    assert base64.b64decode(picture).startswith(b"\x89PNG")
    assert picture == plain.still_picture()["image/png"] and other.frame[1:] == plain.frame[1:]


@pytest.mark.parametrize("explore", EXPLORERS)
def test_closing_frees_the_figure_and_every_widget(houses, explore):
    def open_widgets():
        gc.collect()
        return sum(isinstance(one, widgets.Widget) and bool(one.comm) for one in gc.get_objects())

    before, explorer = open_widgets(), explore(*houses)
    sheet = weakref.ref(explorer.scene.sheet)
    explorer.close()
    explorer.close()
    assert open_widgets() == before and sheet() is None


@pytest.mark.parametrize("alpha", [0.48, 0.68, 0.87, 1.1])
def test_the_last_steps_number_is_clear_of_the_dots(houses, alpha):
    explorer = lab.explore_scaling(*houses)
    press(explorer, "Z-score")
    explorer.alpha.set(alpha)
    ax, path = explorer.contours.ax, painted(explorer.contours.path)
    middle = pixels(ax, path.texts["50"]) + (9, 5)  # two digits are 18 by 10
    assert (abs(pixels(ax, path.dots) - middle) > (11, 7)).any(axis=1).all()
