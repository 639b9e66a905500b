"""The lessons' explanations, tried on the cases that could refute them."""

import re

import numpy as np
import pytest
from sklearn.linear_model import SGDRegressor

import lab_utils_multi as lab
from tests.drawn import textbook_run
from tests.test_notebooks import ALL, read

X, Y = lab.load_house_data()
CENTRED = X - X.mean(axis=0)
VERSIONS = {
    "raw": X,
    "centred": CENTRED,
    "divided": X / X.std(axis=0),
    "max": X / X.max(axis=0),
    "mean": CENTRED / np.ptp(X, axis=0),
    "z-score": CENTRED / X.std(axis=0),
}


def hessian(features):
    A = np.c_[features, np.ones(len(features))]
    return A.T @ A / len(A)


def bowls(features):
    return hessian(features).diagonal()


def bowl_ratio(features):
    return bowls(features).max() / bowls(features).min()


def direction_ratio(features):
    return np.linalg.cond(hessian(features))


def valley_ratio(features):
    """What is left of the ratio for directions once every bowl is made alike."""
    return np.linalg.cond(hessian(features) / np.sqrt(np.outer(bowls(features), bowls(features))))


def steps(features):
    surface = lab.cost_surface(features, Y)
    return surface.steps_to_converge(surface.alpha_limit / 2)


def ranked_by(measure):
    return sorted(VERSIONS, key=lambda name: measure(VERSIONS[name]))


@pytest.mark.parametrize("alpha", [1e-8, 1e-7, 4.7e-7, 9e-7, 9.9e-7])
def test_a_step_multiplies_the_gap_by_the_factor_alone_and_very_nearly_among_five(alpha):
    x = X[:, 0]
    best, factor, w = x @ Y / (x @ x), 1 - alpha * np.mean(x**2), 0.0
    path = textbook_run(X, Y, 10, alpha)[0]
    for step in range(1, 11):
        w -= alpha * np.mean((w * x - Y) * x)
        assert w - best == pytest.approx(-best * factor**step, abs=1e-12)
        assert path[step, 0] == pytest.approx(w, rel=0.03, abs=0.003)


def test_ages_weight_rises_and_then_turns_once_old_houses_are_priced_too_high():
    path = textbook_run(X, Y, 1000, 1e-7)[0]
    turn = path[:, 3].argmax()
    errors = X @ path[turn + 5, :-1] + path[turn + 5, -1] - Y
    is_old = X[:, 3] > np.median(X[:, 3])
    assert 0 < turn <= 15 and path[turn, 3] > 0 > path[-1, 3]
    assert errors[is_old].mean() > 0 > errors[~is_old].mean()


def test_no_alpha_does_much_better_than_half_the_limit_on_raw_features():
    surface = lab.cost_surface(X, Y)
    rates = surface.alpha_limit * (1 - np.geomspace(1e-9, 0.99, 60))
    assert min(map(surface.steps_to_converge, rates)) > 0.499 * steps(X)


def test_on_raw_features_sizes_bowl_sets_alpha_and_the_slowest_direction_is_b():
    curvatures, directions = np.linalg.eigh(hessian(X))
    assert curvatures[-1] == pytest.approx(bowls(X)[0], rel=0.002)
    assert bowls(X).argmin() == 4 and abs(directions[4, 0]) > 0.95


def test_the_ratio_for_directions_ranks_all_six_versions_and_that_for_bowls_does_not():
    assert ranked_by(direction_ratio) == ranked_by(steps) != ranked_by(bowl_ratio)
    assert all(
        0.7 < steps(version) / direction_ratio(version) < 2.1 for version in VERSIONS.values()
    )


def test_what_the_bowls_leave_out_is_the_valleys_which_subtracting_the_mean_mostly_removes():
    assert all(valley_ratio(VERSIONS[name]) > 150 for name in ("raw", "divided", "max"))
    assert all(1 < valley_ratio(VERSIONS[name]) < 7 for name in ("centred", "mean", "z-score"))
    assert bowl_ratio(VERSIONS["max"]) < 4 and bowls(VERSIONS["z-score"]) == pytest.approx(1)


def test_a_valley_is_flatter_along_and_sharper_across_than_the_bowls_of_its_parameters():
    for features in (VERSIONS["max"][:, :1], VERSIONS["z-score"]):
        flattest, *_, sharpest = np.linalg.eigvalsh(hessian(features))
        assert flattest < 0.4 * bowls(features).min() and sharpest > 1.2 * bowls(features).max()
    assert 2 / sharpest == pytest.approx(0.97, abs=0.005)


def test_mean_normalised_bowls_are_flatter_than_that_of_b_so_the_weights_lag():
    features = VERSIONS["mean"]
    best = np.linalg.lstsq(np.c_[features, np.ones(len(Y))], Y)[0]
    shares = textbook_run(features, Y, 3, 1.0)[0][-1] / best
    assert bowls(features)[:-1].max() < 0.25 and shares[-1] == pytest.approx(1)
    assert (abs(shares[:-1] - 1) > 0.5).all()


def test_a_valley_with_nothing_to_gain_slows_the_weights_but_not_the_cost():
    features = lab.zscore_normalize_features(np.c_[X, (0.0929 * X[:, 0]).round()])[0]
    assert direction_ratio(features) > 100_000 and steps(features) <= steps(VERSIONS["z-score"])
    surface = lab.cost_surface(features, Y)
    w = lab.run_gradient_descent(features, Y, 1000, verbose=False)[0]
    gaps = abs(w - surface.w)
    assert gaps[[0, 4]].min() > 100 * gaps[1:4].max()


@pytest.mark.parametrize("name", [name for name in ALL if "02" in name])
def test_the_scikit_learn_fold_runs_and_prices_the_house_alike(name, capsys):
    (source,) = re.findall("(?s)```python(.*?)```", read(name).cells[-1].source)
    exec(source, {"X_train": X, "y_train": Y})
    assert round(1000 * float(capsys.readouterr().out.strip("[]\n"))) == 148_925
    assert abs(SGDRegressor(random_state=0).fit(X, Y).predict(X)).min() > 1e9
