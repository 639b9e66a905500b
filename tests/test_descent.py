import inspect
import os
import textwrap
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from sklearn.metrics import mean_squared_error

import lab_utils_multi as lab
from gdlab.wording import progress
from tests.strategies import problems, quick

run = partial(lab.run_gradient_descent, verbose=False)


@quick
@given(problems())
def test_cost_matches_scikit_learn_and_gradient_matches_finite_differences(problem):
    X, y = problem
    w, b, h = np.linspace(-1, 1, X.shape[1]), 0.7, 1e-3
    cost = partial(lab.compute_cost, X, y)
    assert cost(w, b) == pytest.approx(mean_squared_error(y, X @ w + b) / 2)
    dj_db, dj_dw = lab.compute_gradient(X, y, w, b)
    slopes = [(cost(w + step, b) - cost(w - step, b)) / (2 * h) for step in h * np.eye(len(w))]
    assert dj_dw == pytest.approx(slopes, rel=1e-5, abs=1e-6)
    assert dj_db == pytest.approx((cost(w, b + h) - cost(w, b - h)) / (2 * h), rel=1e-5, abs=1e-6)


@quick
@given(problems())
def test_every_step_equals_the_textbook_step(problem):
    X, y = problem
    alpha = 0.9 * lab.cost_surface(X, y).alpha_limit
    hist = run(X, y, 30, alpha)[2]
    w, b = np.zeros(X.shape[1]), 0.0
    for step in range(31):
        errors = X @ w + b - y
        assert [*hist.w[step], hist.b[step]] == pytest.approx([*w, b], rel=1e-8, abs=1e-11)
        assert hist.cost[step] == pytest.approx(np.mean(errors**2) / 2, rel=1e-8, abs=1e-11)
        w, b = w - alpha * errors @ X / len(y), b - alpha * errors.mean()


@pytest.mark.parametrize(
    ("alpha", "cost", "verdict"),
    [(9.9e-7, 153122.9, "diverging"), (9e-7, 4176.59, "oscillating"), (1e-7, 737.615, "slow")],
)
def test_the_three_rates(houses, capsys, alpha, cost, verdict):
    w, b, hist = lab.run_gradient_descent(*houses, 10, alpha=alpha)
    assert hist.cost[[0, -1]] == pytest.approx([14116.19, cost], rel=1e-6)
    assert (hist.verdict, hist.alpha, [*w, b]) == (verdict, alpha, [*hist.w[-1], hist.b[-1]])
    header, *rows, sentence, _ = capsys.readouterr().out.splitlines()
    assert header.split() == ["step", "cost", "w[0]", "w[1]", "w[2]", "w[3]", "b"]
    last = [float(cell.replace(",", "")) for cell in rows[-1].split()]
    assert last == pytest.approx([10, cost, *w, b], rel=1e-3)
    assert [int(row.split()[0]) for row in rows] == list(range(11))
    assert sentence.startswith(verdict.capitalize()) and "381.9" in sentence


def test_the_house_sales():
    for year, rows, sums in (
        (2009, 345, [482324, 968, 482, 16788, 54681.599]),
        (2010, 192, [274115, 559, 274, 9264, 31603.816]),
    ):
        X, y = lab.load_house_data(year)
        assert X.shape == (rows, 4) and [*X.sum(axis=0), y.sum()] == pytest.approx(sums)
        X[:] = 0
        assert lab.load_house_data(year)[0].any()


def test_the_larger_stable_rate_overtakes_for_good_at_step_59(houses):
    larger, smaller = (run(*houses, 5000, alpha)[2].cost for alpha in (9e-7, 1e-7))
    assert np.flatnonzero(larger > smaller).max() == 58


def test_a_run_that_tol_stops_is_not_called_converged(houses):
    hist = run(*houses, 1e8, 9e-7, tol=1e-3)[2]
    assert (hist.iteration[-1], round(hist.cost[-1]), hist.verdict) == (2549, 571, "slow")


@pytest.mark.parametrize("alpha", [9.9e-7, 0.01, 1e308])
def test_overflow_ends_on_finite_values(houses, capsys, alpha):
    w, b, hist = lab.run_gradient_descent(*houses, 10**5, alpha, tol=1e-3)
    assert np.isfinite([*w, b, *hist.cost]).all() and hist.verdict == "diverging"
    assert (np.diff(hist.iteration) > 0).all()
    printed = capsys.readouterr().out.splitlines()
    assert "overflow" in printed[-2] and "9.3e-7" in printed[-2]
    assert max(map(len, printed[:-2])) <= 90


def test_a_run_that_starts_at_the_minimum_stays_there_at_any_rate(houses):
    hist = run(houses[0], np.zeros(345), 2000, 1.0)[2]
    assert hist.ending == "finished" and not hist.parameters.any()


def test_the_default_rate_is_half_the_limit_and_the_report_says_so(houses, capsys):
    hist = lab.run_gradient_descent(*houses)[2]
    assert hist.alpha == lab.cost_surface(*houses).alpha_limit / 2 and hist.verdict == "slow"
    assert "half the stability limit" in capsys.readouterr().out


def test_the_textbook_lines_in_the_docstring_give_the_same_result(houses):
    lines = inspect.getdoc(lab.run_gradient_descent).split("\n\n")[1]
    names = {"np": np, "X": houses[0], "y": houses[1], "iterations": 500, "alpha": 9e-7}
    exec(textwrap.dedent(lines), names)
    w, b, _ = run(*houses, 500, 9e-7)
    assert [*w, b] == pytest.approx([*names["w"], names["b"]], rel=1e-10)


@quick
@given(problems())
def test_a_continued_run_ends_where_one_long_run_does(problem):
    w, b, _ = run(*problem, 20)
    given_w = w.copy()
    continued, whole = run(*problem, 30, start=(w, b))[2], run(*problem, 50)[2]
    assert continued.parameters == pytest.approx(whole.parameters[20:], rel=1e-9, abs=1e-12)
    assert continued.verdict == whole.verdict and np.array_equal(w, given_w)


@pytest.mark.parametrize("start", [0, [0, 0, 0, 0], (0, [0, 0, 0, 0]), ([0, 0], 0)])
def test_a_start_that_is_not_w_and_b_is_shown_the_form(houses, start):
    with pytest.raises(ValueError, match=r"start=\(w, b\)"):
        run(*houses, start=start)


@pytest.mark.parametrize("steps", [0, 1, 2000, 4001, 10_000, 300_000])
def test_history_is_bounded_and_runs_from_start_to_result(houses, steps):
    hist = run(*houses, steps, 9e-7)[2]
    assert hist.iteration[[0, -1]].tolist() == [0, steps] and len(hist.cost) <= 10_001
    assert (np.diff(hist.iteration) > 0).all()
    assert hist.cost == pytest.approx(lab.cost_surface(*houses).cost_after(hist.iteration, 9e-7))


def test_an_exact_fit_converges():
    assert run([-1, 0, 1, 2], [1, 3, 5, 7], 200)[2].verdict == "converged"
    assert run([-1, 0, 1, 2], [1, 3, 5, 7], 3)[2].verdict == "slow"


def test_only_a_long_run_shows_a_progress_bar(houses, capsys, monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 1e9)
    lab.run_gradient_descent(*houses, 5000)
    assert "\r" not in capsys.readouterr().out
    monkeypatch.setattr(progress, "DELAY", 0)
    lab.run_gradient_descent(*houses, 5000)
    assert "| 0 / 5,000" in capsys.readouterr().out


@pytest.mark.skipif(
    "GDLAB_COURSE_HOUSES" not in os.environ, reason="GDLAB_COURSE_HOUSES names no course file"
)
@pytest.mark.parametrize(
    ("first", "scaled", "price"),
    [(0, [-0.52, 0.44, -0.78, 0.05], 318936), (1, [-0.53, 0.43, -0.79, 0.06], 318709)],
)
def test_the_figures_of_the_course(first, scaled, price):
    X, y, _, _ = lab.load_table(os.environ["GDLAB_COURSE_HOUSES"])
    assert X.shape == (100, 4)
    X_norm, mu, sigma = lab.zscore_normalize_features(X[first:])
    w, b, _ = run(X_norm, y[first:], 1000, alpha=0.1)
    house = (np.array([1200, 3, 1, 40]) - mu) / sigma
    assert house.round(2).tolist() == scaled and round(1000 * (house @ w + b)) == price
