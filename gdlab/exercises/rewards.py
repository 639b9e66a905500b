"""The real houses as each exercise's last trial, and what to say of a right result on them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from gdlab.exercises.trial import Inputs
from gdlab.inputs.arrays import Array
from gdlab.inputs.houses import load_house_data
from gdlab.maths.model import compute_cost
from gdlab.maths.scaling import zscore_normalize_features
from gdlab.maths.surface import cost_surface
from gdlab.plots.fit import plot_fit
from gdlab.wording.formatting import number
from gdlab.wording.language import say

Reward = tuple[str, Callable[[], None] | None]  # a sentence, and perhaps a figure to draw


def at_the_start() -> Inputs:
    X, y = load_house_data()
    return X, y, np.zeros(X.shape[1]), 0.0


def a_short_run() -> Inputs:
    return *load_house_data(), 100, 1e-7


def the_features() -> Inputs:
    return load_house_data()[:1]


def the_scaled_model() -> Inputs:
    X, y = load_house_data()
    X_norm, mu, sigma = zscore_normalize_features(X)
    best = cost_surface(X_norm, y)
    return np.array(best.w), float(best.b), mu, sigma


def a_new_house() -> Inputs:
    return np.array([1200.0, 3, 1, 40]), *the_scaled_model()


def cost(inputs: Inputs, J: Array) -> Reward:
    return say("rewards.cost", houses=len(inputs[0]), cost=number(J.item())), None


def gradient(inputs: Inputs, dj_db: Array, dj_dw: Array) -> Reward:
    size, bedrooms = map(number, dj_dw.flat[:2])
    slopes = {"size": size, "bedrooms": bedrooms, "b": number(dj_db.item())}
    return say("rewards.gradient", houses=len(inputs[0]), **slopes), None


def descent(inputs: Inputs, w: Array, b: Array) -> Reward:
    X, y, steps, alpha = inputs
    start, end = number(compute_cost(*at_the_start())), number(compute_cost(X, y, w, b))
    facts = {"steps": steps, "alpha": number(alpha), "start": start, "end": end}
    return say("rewards.descent", houses=len(y), **facts), partial(plot_fit, X, y, w, b)


def zscore(inputs: Inputs, X_norm: Array, mu: Array, sigma: Array) -> Reward:
    sizes = {
        "mu": mu.flat[0],
        "sigma": sigma.flat[0],
        "low": X_norm[:, 0].min(),
        "high": X_norm[:, 0].max(),
    }
    facts = {name: number(value, 3) for name, value in sizes.items()}
    return say("rewards.zscore", houses=len(X_norm), **facts), None


def predict(inputs: Inputs, price: Array) -> Reward:
    house = dict(zip(("size", "bedrooms", "floors", "age"), map(number, inputs[0]), strict=True))
    return say("rewards.predict", price=number(1000 * price.item()), **house), None


def unscale(inputs: Inputs, w_raw: Array, b_raw: Array) -> Reward:
    size, *_, age = (f"{1000 * weight:+,.0f}" for weight in w_raw.flat)
    return say("rewards.unscale", size=size, age=age), None
