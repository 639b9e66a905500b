import base64
import re

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

import lab_utils_multi as lab
from tests.controls import controls, moving_layer, nudge, press, still_layer, words

EXPLORERS = [lab.explore_learning_rate, lab.explore_scaling, lab.explore_prediction]
RANDOM = np.random.default_rng(0)
DATA = {
    "houses": lab.load_house_data(),
    "one feature": (RANDOM.normal(size=20), RANDOM.normal(size=20)),
    "wide": (RANDOM.normal(size=(4, 9)) * 1e-7, RANDOM.normal(size=4) * 1e8),
    "constant and duplicate": ([[5, 1, 1, 0], [5, 2, 2, 0], [5, 4, 4, 0]], [3, 3, 3]),
}


def test_moving_alpha_runs_descent_again_while_the_axes_hold_still(houses):
    explorer = lab.explore_learning_rate(*houses)
    slider, axes = controls(explorer)[0], still_layer(explorer)
    assert isinstance(slider, widgets.FloatLogSlider)
    for alpha, expected in ((9e-7, "Oscillating.*4,177"), (9.9e-7, "Diverging.*153,123")):
        before = moving_layer(explorer).partition("</svg>")[0]
        slider.value = alpha
        assert re.search(expected, words(explorer))
        assert before not in moving_layer(explorer) and still_layer(explorer) == axes


def test_presets_steps_and_pinning(houses):
    explorer = lab.explore_learning_rate(*houses)
    _, box, steps, *_ = controls(explorer)
    for label, alpha in (("Too large", 9.9e-7), ("Too small", 1e-7), ("Zigzag", 9e-7)):
        press(explorer, label)
        assert box.value == alpha
    press(explorer, "Pin")
    box.value, steps.value = 1e-7, 1
    assert "Pinned: α = 9e-7, cost 4,177 at step 10" in words(explorer)
    assert "8,940" in words(explorer) and "stroke-dasharray" in moving_layer(explorer)
    press(explorer, "Unpin")
    assert "Pinned" not in words(explorer) and "stroke-dasharray" not in moving_layer(explorer)


def test_a_typed_alpha_may_lie_beyond_the_slider_but_must_be_positive(houses):
    explorer = lab.explore_learning_rate(*houses)
    slider, box, *_ = controls(explorer)
    box.value = 0.01
    box.value = -1
    assert box.value == 0.01 and slider.value == pytest.approx(2e-6)
    assert "α = 0.01 is not below" in words(explorer)


def test_the_scaling_explorer_forecasts_each_scaler(houses):
    explorer = lab.explore_scaling(*houses)
    (scaler,) = controls(explorer, widgets.ToggleButtons)
    for name, steps in (("max", 558), ("mean", 162), ("z-score", 12)):
        scaler.value = name
        press(explorer, "half")
        assert re.search(f"Forecast: .* step {steps}\\.", words(explorer))
    controls(explorer)[1].value = 1.0
    assert "stable on their own" in words(explorer)
    across, up = controls(explorer, widgets.Dropdown)
    across.value = 1
    assert (across.value, up.value) == (1, 0)


def test_the_prediction_explorer_prices_a_house_and_knows_a_strange_one(houses):
    explorer = lab.explore_prediction(*houses)
    *sliders, forget = controls(explorer)

    def choose(*house):
        for slider, value in zip(sliders, house, strict=True):
            slider.value = value
        return words(explorer)

    price = LinearRegression().fit(*houses).predict([[1200, 3, 1, 40]])[0]
    assert choose(1200, 3, 1, 40).endswith(f"${1000 * price:,.0f}. ")
    assert "no mix of values" in choose(600, 5, 1, 40)
    assert "age (years) runs from 10 to 99" in choose(1200, 3, 1, 120)
    forget.value = True
    assert re.search(r"price: \$5\d,\d{3},\d{3}", words(explorer))


def test_own_data_has_its_own_names_as_text_and_no_dollars():
    names = ["<b>", "$x_1$"]
    X, y = RANDOM.normal(size=(9, 2)), RANDOM.normal(size=9)
    explorer = lab.explore_prediction(X, y, names, target_name="<i>")
    shown = moving_layer(explorer)
    assert "&lt;b&gt;" in shown and "Predicted &lt;i&gt;" in shown and shown.count("$") == 2


@pytest.mark.parametrize("explore", EXPLORERS)
@pytest.mark.parametrize("data", DATA)
def test_no_setting_raises_or_draws_a_non_number(explore, data):
    explorer = explore(*DATA[data])
    for control in controls(explorer)[::-1] * 2:
        if isinstance(control, widgets.FloatLogSlider):
            settings = [10**control.min, 10**control.max]
        elif isinstance(control, widgets.FloatText):
            settings = [5e-324, 0, 1.7e308, 1.0]
        else:
            settings = [control.min, control.max] if hasattr(control, "min") else []
        nudge(control)
        for value in settings:
            control.value = value
            assert not re.search(r"\bnan\b|\binf\b", moving_layer(explorer))


@pytest.mark.parametrize("explore", EXPLORERS)
def test_explorers_keep_to_themselves(explore):
    X, y = lab.load_house_data()
    first, second = explore(X, y), explore(X, y)
    X[:], y[:] = np.nan, np.nan
    untouched = moving_layer(second)
    nudge(controls(first)[0])
    assert moving_layer(second) == untouched and "nan" not in words(first)
    ids = re.findall(' id="(.*?)"', moving_layer(first) + untouched)
    assert len(ids) == len(set(ids)) and "<style" not in untouched and not plt.get_fignums()


@pytest.mark.parametrize("explore", EXPLORERS)
def test_an_export_gets_a_still_picture_and_the_live_one_is_unharmed(houses, explore):
    explorer = explore(*houses)
    assert base64.b64decode(explorer._repr_mimebundle_()["image/png"]).startswith(b"\x89PNG")
    slider, before = controls(explorer)[0], moving_layer(explorer)
    start = slider.value
    nudge(slider)
    slider.value = start
    assert re.findall(' d="[^"]*', moving_layer(explorer)) == re.findall(' d="[^"]*', before)
