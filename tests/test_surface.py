import math

import mpmath
import numpy as np
import pytest
from hypothesis import given

import lab_utils_multi as lab
from tests.strategies import problems, quick


@quick
@given(problems())
def test_the_minimum_and_the_limit_match_lstsq_and_eigvalsh(problem):
    X, y = problem
    A = np.column_stack([X, np.ones(len(y))])
    best = np.linalg.lstsq(A, y, rcond=1e-11)[0]
    surface = lab.cost_surface(X, y)
    assert [*surface.w, surface.b] == pytest.approx(best, rel=1e-6, abs=1e-8)
    assert surface.min_cost == pytest.approx(np.mean((A @ best - y) ** 2) / 2, abs=1e-12)
    assert surface.alpha_limit == pytest.approx(2 / np.linalg.eigvalsh(A.T @ A / len(y))[-1])


@quick
@given(problems())
def test_forecasts_match_the_loop(problem):
    surface = lab.cost_surface(*problem)
    for share in (0.1, 0.5, 0.95, 1.05):
        alpha = share * surface.alpha_limit
        hist = lab.run_gradient_descent(*problem, 300, alpha, verbose=False)[2]
        assert surface.cost_after(hist.iteration, alpha) == pytest.approx(hist.cost, 1e-9, 1e-10)
        forecast = surface.forecast(alpha).parameters(hist.iteration)
        assert forecast == pytest.approx(hist.parameters, 1e-7, 1e-9)
        near = hist.cost - surface.min_cost <= surface.tolerance
        needed = surface.steps_to_converge(alpha)
        assert needed == near.argmax() if near.any() and share < 1 else needed > 300


@pytest.mark.parametrize("sizes", [(1e4, 1, 10), (1e-6, 1e6, 1), (1, 1e-9, 1e9)])
def test_ill_conditioned_data_against_100_digit_arithmetic(sizes):
    random = np.random.default_rng(1)
    base = random.normal(size=(20, 3)) + 2
    X, y = base * sizes, base @ [1, 2, 3] + random.normal(size=20)
    surface = lab.cost_surface(X, y)
    alpha, steps = surface.alpha_limit / 2, int(surface.condition_number)
    with mpmath.workdps(100):
        A, t = mpmath.matrix(np.column_stack([X, np.ones(20)])), mpmath.matrix(y)
        hessian = A.T * A / 20
        best = mpmath.lu_solve(hessian, A.T * t / 20)
        reached = best - (mpmath.eye(4) - alpha * hessian) ** steps * best
        cost = float(mpmath.norm(A * reached - t) ** 2 / 40)
        curvatures = mpmath.eigsy(hessian, eigvals_only=True)
        condition = float(max(curvatures) / min(curvatures))
    assert surface.condition_number == pytest.approx(condition, rel=1e-9) and condition > 1e8
    assert [*surface.w, surface.b] == pytest.approx(list(map(float, best)), rel=1e-7, abs=0)
    assert surface.cost_after(float(steps), alpha) == pytest.approx(cost, rel=1e-9)


@pytest.mark.parametrize(("features", "decades"), [(4, 20), (30, 8), (30, 20), (120, 12)])
@pytest.mark.parametrize("repeats", [0, 1])
def test_the_best_weights_do_not_depend_on_the_units(features, decades, repeats):
    random = np.random.default_rng(features)
    base, units = (
        random.normal(size=(200, features)) + 2,
        10 ** random.uniform(-decades, decades, features),
    )
    y = base @ random.normal(size=features) + random.normal(size=200)
    best = np.linalg.lstsq(np.c_[base, np.ones(200)], y)[0][:-1] / units
    columns = [*range(features), *[units.argmax()] * repeats]
    best[units.argmax()] /= 1 + repeats  # twins share their weight
    assert lab.cost_surface((base * units)[:, columns], y).w == pytest.approx(
        best[columns], 1e-6, 0
    )


def test_many_rows_are_reduced_block_by_block_without_loss():
    X, y = np.hsplit(np.random.default_rng(2).normal(size=(40_000, 4)), [3])
    surface = lab.cost_surface(X, y)
    assert lab.compute_cost(X, y, surface.w, surface.b) == pytest.approx(surface.min_cost, 1e-12)
    assert np.hstack(lab.compute_gradient(X, y, surface.w, surface.b)) == pytest.approx(0)


@pytest.mark.parametrize(
    ("scale", "limit", "condition", "steps"),
    [
        (lambda X: [X], 9.30041e-7, 5.976e7, 111_067_198),
        (lab.max_scale_features, 0.857435, 269.6, 558),
        (lab.mean_normalize_features, 2.0, 77.78, 162),
        (lab.zscore_normalize_features, 0.96745, 6.247, 12),
    ],
)
def test_reference_figures(houses, scale, limit, condition, steps):
    X, y = houses
    surface = lab.cost_surface(scale(X)[0], y)
    assert surface.alpha_limit == pytest.approx(limit, rel=1e-5)
    assert surface.condition_number == pytest.approx(condition, rel=2e-4)
    assert surface.min_cost == pytest.approx(381.907, abs=1e-3)
    assert surface.steps_to_converge(surface.alpha_limit / 2) == steps


def test_at_the_limit_nothing_converges(houses):
    X, y = houses
    X_norm = lab.mean_normalize_features(X)[0]
    assert lab.cost_surface(X_norm, y).steps_to_converge(2.0) == math.inf
    assert lab.run_gradient_descent(X_norm, y, 5, 2.0, verbose=False)[2].verdict == "diverging"
    assert lab.cost_surface(X, y).cost_after(1e9, 1.0) == math.inf
