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
from gdlab.widgets.controls import Button, Menu
from tests.controls import act, controls, moving_layer, nudge, press, shown, words
from tests.drawn import are_at, labelled, painted, pixels, textbook_run

explore_race = partial(lab.explore_training, race=True)


def explore_first_weight(X, y):
    return lab.explore_one_weight(np.asarray(X)[:, 0], y)


EXPLORERS = [
    explore_first_weight,
    lab.explore_learning_rate,
    lab.explore_scaling,
    lab.explore_prediction,
    explore_race,
]
RANDOM = np.random.default_rng(0)


def table(explorer):
    rows = re.search("<table><tr>(.*)</table>", moving_layer(explorer))[1].split("<tr>")
    return {name: cells for _, name, *cells in (row.split("<td>") for row in rows[1:])}


def dollars(text):
    return float(re.sub("[$,]", "", text).replace("−", "-"))


# The one-weight explorer


def test_the_line_the_ball_and_its_tangent_are_the_textbook_steps(houses):
    x, y = houses[0][:, 0], houses[1]
    explorer, weights = lab.explore_one_weight(x, y), [0.02]
    act(explorer, explorer.alpha.box, "7e-7")
    act(explorer, explorer.start.box, "0.02")
    for _ in range(3):
        press(explorer, "Step")
        weights.append(weights[-1] - 7e-7 * np.mean((weights[-1] * x - y) * x))
    view, now = explorer.view, weights[-1]
    costs = [np.mean((w * x - y) ** 2) / 2 for w in weights]
    slope = np.mean((now * x - y) * x)
    lines = [painted(line).lines for line in [view.line, *view.earlier]]
    gradients = [line[0][-1, 1] / line[0][-1, 0] for line in lines if line]
    assert gradients == pytest.approx(weights[::-1], abs=2e-4)
    assert are_at(view.ball.axes, painted(view.ball).dots, [[now, costs[-1]]])
    assert are_at(view.ball.axes, painted(view.steps).lines[0], np.c_[weights, costs])
    across, heights = painted(view.tangent).lines[0].T
    assert are_at(
        view.ball.axes, np.c_[across, heights], np.c_[across, costs[-1] + slope * (across - now)]
    )
    assert across[0] < now < across[-1]
    for w, cost in view.ball.axes.lines[0].get_xydata():
        assert cost == pytest.approx(np.mean((w * x - y) ** 2) / 2)
    facts = f"Step 3: w = {now:.4}, cost {costs[-1]:,.0f}, slope {slope:,.0f}. Typical miss: "
    assert words(explorer).startswith(f"{facts}${1000 * np.sqrt(2 * costs[-1]):,.0f}")


def test_each_opening_task_can_be_done_with_the_sliders_and_is_recognised(houses):
    explorer = explore_first_weight(*houses)
    assert not explorer.alpha.zones

    def settings_that_show(verdict, dial):
        for notch, value in enumerate(dial.notches):
            act(explorer, dial.slider, notch)
            if verdict in words(explorer):
                yield value

    assert [*settings_that_show("At the bottom", explorer.start)] == [
        0.11,
        0.111,
        0.112,
        0.113,
        0.114,
    ]
    press(explorer, "Start again")
    assert words(explorer).startswith("Step 0: w = 0, cost 14,116")
    for _ in range(3):
        press(explorer, "Step")
    arriving = [*settings_that_show("At the bottom", explorer.alpha)]
    assert 3.3e-7 < arriving[0] < 3.45e-7 and 5.8e-7 < arriving[-1] < 6e-7
    assert 9.309e-7 < min(settings_that_show("Blowing up", explorer.alpha)) < 9.5e-7
    act(explorer, explorer.alpha.box, "1e100")
    assert "too large for the computer" in words(explorer)


def test_at_the_very_limit_it_is_not_said_to_blow_up():
    explorer = lab.explore_one_weight([1, -1], [3, -2])
    act(explorer, explorer.alpha.box, "2")
    assert "Step 1: w = 5" in words(explorer) and "Blowing" not in words(explorer)


def test_a_page_offers_starts_on_both_sides_of_the_bottom_and_rates_past_the_limit(houses):
    start, alpha, steps = explore_first_weight(*houses).knobs()
    assert start.choices == ["0", "0.045", "0.078", "0.101", "0.112", "0.123", "0.157", "0.202"]
    assert {"1e-7", "4.7e-7", "9e-7", "9.9e-7"} < set(alpha.choices) and "3" in steps.choices


def test_moving_alpha_before_any_step_takes_one(houses):
    explorer = explore_first_weight(*houses)
    act(explorer, explorer.alpha.box, "4.654e-7")
    assert re.match("Step 1:.*At the bottom", words(explorer))


@pytest.mark.parametrize(
    ("x", "cause"), [([[1, 2], [3, 4]], "single column"), ([0, 0], "Every x is 0")]
)
def test_one_weight_needs_one_feature_that_is_not_zero(x, cause):
    with pytest.raises(ValueError, match=cause):
        lab.explore_one_weight(x, [1, 2])


# The α explorer


def test_moving_alpha_runs_descent_again_while_the_axes_hold_still(houses):
    explorer = lab.explore_learning_rate(*houses)
    axes, dial = explorer.still, explorer.alpha
    for alpha, expected in (
        (9e-7, "96.8% of.*Oscillating.*4,177"),
        (1e-7, "10.8% of.*Slow.*737.6"),
    ):
        act(explorer, dial.slider, dial.notches.tolist().index(alpha))
        path, costs = textbook_run(*houses, 10, alpha)
        steps = explorer.view.moving[-1]
        assert are_at(steps.axes, painted(steps).lines[0], np.c_[path[:, 0], costs])
        assert re.search(expected, words(explorer)) and explorer.still == axes


def test_presets_steps_and_pinning(houses):
    explorer = lab.explore_learning_rate(*houses)
    dial = explorer.alpha
    for label, alpha in (("Too large", "9.9e-7"), ("Too small", "1e-7"), ("Zigzag", "9e-7")):
        press(explorer, label)
        assert shown(explorer, dial.box)["value"] == alpha
        assert dial.notches[shown(explorer, dial.slider)["value"]] == float(alpha)
    press(explorer, "Pin")
    act(explorer, dial.box, "1e-7")
    act(explorer, explorer.steps, 1)
    assert "Pinned: α = 9e-7, cost 4,177 at step 10" in words(explorer)
    assert "8,940" in words(explorer)
    path, costs = textbook_run(*houses, 10, 9e-7)
    for pinned, across in zip(explorer.view.moving[1:3], (range(11), path[:, 0]), strict=True):
        assert are_at(pinned.axes, painted(pinned).lines[0], np.c_[across, costs])
    press(explorer, "Unpin")
    assert "Pinned" not in words(explorer) and "stroke-dasharray" not in moving_layer(explorer)
    act(explorer, explorer.steps, 200)
    assert painted(explorer.view.moving[-2]).lines[0][-1, 0] == pytest.approx(200, abs=0.5)


def test_waiting_actions_are_taken_in_order_and_once_each(houses):
    explorer = lab.explore_learning_rate(*houses)
    box, pin = explorer.alpha.box.id, controls(explorer, Button)[-1].id
    actions = [(1, box, "9e-7"), (2, pin, None), (3, box, "2e-7")]
    explorer.take(actions[:2])
    explorer.take(actions)
    assert re.match("α = 2e-7.*Pinned: α = 9e-7", words(explorer))
    assert explorer.answer["handled"] == 3


@pytest.mark.parametrize("alpha", ["9.9e-7", "1.05e-6", "1.1e-6", "2e-6"])
def test_no_step_is_numbered_twice(houses, alpha):
    explorer = lab.explore_learning_rate(*houses)
    act(explorer, explorer.alpha.box, alpha)
    numbers = re.findall("<text.*?>(.*?)<", moving_layer(explorer))
    assert numbers and len(numbers) == len(set(numbers))


@pytest.mark.parametrize("typed", ["0", "-1", "fast", "", "nan", "0,01", "<b>"])
def test_a_typed_alpha_may_lie_beyond_the_slider_but_a_refused_one_is_told_why(houses, typed):
    explorer = lab.explore_learning_rate(*houses)
    dial = explorer.alpha
    act(explorer, dial.box, " ０．０１")
    act(explorer, dial.box, typed)
    slider = shown(explorer, dial.slider)
    assert shown(explorer, dial.box)["value"] == "0.01" and slider["value"] == slider["max"]
    assert re.match("α cannot be .* stays at 0.01.*α = 0.01 is not below", words(explorer))
    assert "“<" not in moving_layer(explorer)
    nudge(explorer, dial.slider)
    assert "cannot" not in words(explorer)


def test_each_zone_of_the_track_is_named_for_what_descent_does_there(houses):
    dial = lab.explore_learning_rate(*houses).alpha
    widths, names = zip(*re.findall(r"width:(.*?)%.*?<i>(.*?)<", dial.zones), strict=True)
    borders = np.cumsum([*map(float, widths)]) / 100
    for notch, alpha in enumerate(dial.notches):
        path, costs = textbook_run(*houses, 2, alpha)
        turns_back = path[2, 0] < path[1, 0] * (1 - 1e-3)
        does = "diverges" if costs[2] > costs[1] else "zigzags" if turns_back else "no zigzag"
        assert names[min(borders.searchsorted(notch / (len(dial.notches) - 1)), 2)] == does


# The scaling explorer


def test_the_scaling_explorer_forecasts_each_scaler(houses):
    explorer = lab.explore_scaling(*houses)
    expected = {"No scaling": "111,067,198", "Max": "558", "Mean": "162", "Z-score": "12"}
    for name, steps in expected.items():
        press(explorer, name)
        press(explorer, "half")
        assert re.search(f"Forecast: .* step {steps}\\.", words(explorer))
    act(explorer, explorer.alpha.box, "1")
    assert "stable on their own" in words(explorer)
    for name, alpha, is_told in [
        ("Z-score", 0.9, False),
        ("Mean", 0.9, False),
        ("Mean", 1.9, True),
    ]:
        press(explorer, name)
        act(explorer, explorer.alpha.box, str(alpha))
        assert ("do not zigzag on their own" in words(explorer)) == is_told
    menus = controls(explorer, Menu)
    act(explorer, menus[0], 1)
    assert [shown(explorer, menu)["selectedIndex"] for menu in menus] == [1, 0]
    assert "bedrooms" in explorer.contours.ax.get_xlabel()


def test_a_bar_that_goes_beyond_the_frame_ends_in_a_point(houses):
    explorer = lab.explore_scaling(*houses)
    press(explorer, "Max")
    press(explorer, "half")
    bars = explorer.progress.bars
    rows = [round(middle[1]) for _, middle in painted(bars).heads]
    assert rows == np.flatnonzero(bars.get_xdata() < -110).tolist() == [1, 2]


def test_the_bars_are_the_whole_model_after_50_steps_at_the_chosen_alpha(houses):
    explorer = lab.explore_scaling(*houses)
    act(explorer, explorer.alpha.box, "0.03")
    before = explorer.still
    press(explorer, "Z-score")
    X, y = StandardScaler().fit_transform(houses[0]), houses[1]
    best = LinearRegression().fit(X, y)
    shares = 100 * textbook_run(X, y, 50, 0.03)[0][-1] / [*best.coef_, best.intercept_]
    assert explorer.progress.bars.get_xdata() == pytest.approx(shares)
    chosen = [
        b.label for b in controls(explorer, Button) if shown(explorer, b)["ariaPressed"] == "true"
    ]
    assert explorer.still != before and chosen == ["Z-score"]


# The prediction explorer


def choose(explorer, *house):
    for dial, j in zip(explorer.dials, [0, 3, 2, 1], strict=True):
        act(explorer, dial.box, f"{house[j]:,}")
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


def test_it_can_open_on_a_given_house_and_leaves_that_array_alone(houses):
    house = np.array([1200.0, 3, 1, 40])
    explorer = lab.explore_prediction(*houses, start=house)
    assert words(explorer).startswith("Predicted price: $148,925.")
    nudge(explorer, explorer.dials[0].slider)
    assert house[0] == 1200


def test_it_knows_a_strange_house(houses):
    explorer = lab.explore_prediction(*houses)
    assert "so unusual a mix" in choose(explorer, 590, 5, 1, 40)
    assert "age (years) runs from 10 to 99" in choose(explorer, 1200, 3, 1, 120)
    act(explorer, explorer.forget, True)
    assert re.search(r"price: \$5\d,\d{3},\d{3}", words(explorer))


def test_it_opens_on_a_real_row_and_its_sliders_reach_the_data(houses):
    size, y = houses[0][:, 0], houses[1]
    X = np.c_[size, (0.0929 * size).round(), np.exp(RANDOM.normal(24, 3, 345)), np.full(345, 2024)]
    names = ["feet", "metres", "gdp", "year"]
    explorer = lab.explore_prediction(X, y, names)
    dials = sorted(explorer.dials, key=lambda dial: names.index(dial.label))
    assert [dial.value for dial in dials] in X.tolist() and "trust" not in words(explorer)
    assert re.search("never varies: year.*metres repeats feet", words(explorer))
    for dial, column in zip(dials, X.T, strict=True):
        assert {column.min(), column.max()} <= set(dial.notches)
    assert np.ptp(np.searchsorted(dials[2].notches, np.percentile(X[:, 2], [25, 75]))) > 15


def test_any_of_many_features_can_be_moved():
    X = RANDOM.normal(size=(40, 9))
    explorer = lab.explore_prediction(X, X @ np.arange(9))
    (menu,) = controls(explorer, Menu)
    act(explorer, menu, 2)
    act(explorer, explorer.dials[-1].box, "1")
    act(explorer, menu, 0)
    assert shown(explorer, explorer.dials[-1].box)["ariaLabel"] == "x[4]"
    act(explorer, menu, 2)
    assert list(table(explorer))[:6] == ["x[8]", "x[7]", "x[6]", "x[5]", "x[2]", "4 more"]
    assert table(explorer)["x[2]"][0] == "1"


def test_own_data_has_its_own_names_as_text_and_no_dollars():
    names = ["<b>", "$x_1$"]
    X, y = RANDOM.normal(size=(9, 2)), RANDOM.normal(size=9)
    explorer = lab.explore_prediction(X, y, names, target_name="<i>")
    html = moving_layer(explorer)
    assert "&lt;b&gt;" in html and "Predicted &lt;i&gt;" in html and html.count("$") == 2


# The training explorer


def go_to(explorer, step):
    act(explorer, explorer.slider, explorer.stops.index(step))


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
        is_far = abs(predictions - y) > 40
        for dots, rows in zip(fit.moving, (~is_far, is_far), strict=True):
            assert dots.get_xydata() == pytest.approx(np.c_[y, predictions][rows])
        assert progress.bars.get_xdata() == pytest.approx(shares)
        bars = painted(progress.bars)
        assert set(bars.texts) == {f"{round(share)}%" for share in shares}
        assert are_at(progress.bars.axes, bars.lines[0], [[0, 0], [shares[0], 0]])
        assert caption.text.endswith(f"${1000 * np.sqrt(2 * costs[-1]):,.0f}")
        assert caption.text.startswith(f"Step {step:,}") and caption.text in moving_layer(explorer)
        assert ("forecast" in caption.text) == (step > 1000)


def test_the_race_ends_when_every_parameter_has_arrived(houses):
    explorer = explore_race(*houses)
    raw, scaled = (progress.bars for _, _, progress, _ in explorer.view.lanes)
    explorer.still_picture()
    assert raw.get_xdata().round().tolist() == [110, 0, 0, 4, 0]
    assert scaled.get_xdata().round().tolist() == [98, 94, 92, 102, 100]
    go_to(explorer, 10_000)
    assert raw.get_xdata().round().tolist() == [119, 0, 0, 45, 0]
    assert "57,387,250" not in words(explorer) and "step 59" in words(explorer)
    go_to(explorer, 57_387_250)
    assert "57,387,250; some parameters are not yet" in words(explorer)
    go_to(explorer, explorer.stops[-1])
    assert "not yet" not in words(explorer) and abs(raw.get_xdata() - 100).max() <= 1


def test_a_race_at_half_the_limit_has_the_counts_of_the_table(houses):
    explorer = explore_race(*houses, alpha="half")
    go_to(explorer, explorer.stops[-1])
    assert re.findall(r"converged at step ([\d,]+\d)", words(explorer)) == ["111,067,198", "12"]


def test_a_best_weight_of_zero_is_starred_and_starts_part_of_the_way_along():
    X = RANDOM.normal(size=(50, 2))
    explorer = lab.explore_training(X, 3 * X[:, 0] + 0.01 * X[:, 1] + 1)
    bars = explorer.view.lanes[0][2].bars
    starred = {text: round(spot[1]) for text, spot in painted(bars).texts.items() if "*" in text}
    assert [*starred.values()] == [1] and 0 < bars.get_xdata()[1] < 100
    assert "starts part of the way along" in words(explorer)
    go_to(explorer, explorer.stops[-1])
    assert abs(bars.get_xdata() - 100).max() <= 1
    with pytest.raises(ValueError, match="Choose one below"):
        lab.explore_training(X, X[:, 0], alpha=10)


def test_of_many_parameters_few_get_bars_each_named_and_the_one_that_moves_among_them():
    X = RANDOM.normal(size=(200, 40))
    y = X[:, :8] @ np.arange(10, 2, -1) + 0.5 * X[:, 23]
    X[:, 23] *= 1000
    explorer = explore_race(X, y)
    go_to(explorer, 100)
    for _, _, progress, _ in explorer.view.lanes:
        names = [label.get_text() for label in progress.bars.axes.get_yticklabels()]
        assert names == [*(f"x[{j}]" for j in [*range(7), 23]), "b"]
        assert len(progress.bars.get_xdata()) == 9
    assert np.abs(explorer.view.lanes[0][2].bars.get_xdata()).argmax() == 7
    assert "9 of 41 parameters" in words(explorer)


# All of them


@pytest.mark.parametrize("explore", EXPLORERS)
def test_explorers_keep_to_themselves(explore):
    X, y = lab.load_house_data()
    first, second = explore(X, y), explore(X, y)
    X[:], y[:] = np.nan, np.nan
    untouched = moving_layer(second)
    nudge(first, controls(first)[0])
    assert moving_layer(second) == untouched != moving_layer(first) and "nan" not in words(first)
    assert " id=" not in untouched and "<style" not in untouched and not plt.get_fignums()


@pytest.mark.parametrize("explore", EXPLORERS)
def test_the_still_picture_and_the_layers_ignore_global_settings(houses, explore):
    plain = explore(*houses)
    settings = {"figure.constrained_layout.use": True, "figure.autolayout": True, "axes.grid": True}
    with plt.rc_context({**settings, "savefig.bbox": "tight", "figure.dpi": 200}):
        other = explore(*houses)
        picture = other._repr_mimebundle_()[0]["image/png"]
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
    act(explorer, explorer.alpha.box, str(alpha))
    ax, path = explorer.contours.ax, painted(explorer.contours.path)
    middle = pixels(ax, path.texts["50"]) + (9, 5)  # two digits are 18 by 10
    assert (abs(pixels(ax, path.dots) - middle) > (11, 7)).any(axis=1).all()
