"""A report claims only what holds, and its advice works when followed."""

import contextlib
import io
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

import lab_utils_multi as lab
from tests.strategies import problems, quick

RANDOM = np.random.default_rng(0)


def report(*given, **options):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        w, b, hist = lab.run_gradient_descent(*given, **options)
    return w, b, hist, " ".join(printed.getvalue().splitlines()[-2:])


def follow(words, X, y, hist):
    """The report of the run that the words advise."""
    steps = float(re.search(r"run ([\d,]+) steps", words)[1].replace(",", ""))
    alpha = re.search(r"at α = (\S+?)\.( |$)", words)
    X = lab.zscore_normalize_features(X)[0] if "z-scores" in words else X
    start = (hist.w[0], hist.b[0]) if "same start" in words else None
    return report(
        X, y, steps, float(alpha[1].replace(",", "")) if alpha else hist.alpha, start=start
    )


@quick
@given(problems(fewest_rows=2), st.sampled_from([1e-6, 0.1, 0.5, 0.999, 1, 3]), st.booleans())
def test_advice_ends_in_ready(problem, share, from_elsewhere):
    X, y = problem
    start = (np.ones(X.shape[1]), -3.0) if from_elsewhere else None
    _, _, hist, words = report(X, y, 7, share * lab.cost_surface(X, y).alpha_limit, start=start)
    if "ready to use" not in words:
        assert "ready to use" in follow(words, X, y, hist)[-1]


@pytest.mark.parametrize("options", [{"alpha": 9.9e-7}, {"alpha": 1e-7}, {"tol": 1e-3}])
def test_on_the_raw_houses_the_advice_is_to_scale_and_it_gives_the_best_model(houses, options):
    _, _, hist, words = report(*houses, 10_000, **options)
    w, b, _, words = follow(words, *houses, hist)
    best = LinearRegression().fit(lab.zscore_normalize_features(houses[0])[0], houses[1])
    assert [*w, b] == pytest.approx([*best.coef_, best.intercept_], rel=0.01)
    assert "ready to use" in words


def test_the_cost_settles_before_the_weights(houses):
    X_norm = lab.zscore_normalize_features(houses[0])[0]
    for steps in (59, 161):
        words = report(X_norm, houses[1], steps, 0.1)[-1]
        assert re.match("Converged.*w\\[2\\] has not.*best is -7.169.*run 162 steps", words)
    assert "ready to use" in report(X_norm, houses[1], 162, 0.1)[-1]


def test_powers_of_one_feature_are_not_ready_early(houses):
    X = lab.zscore_normalize_features(houses[0][:, :1] ** [1, 2, 3])[0]
    _, _, hist, words = report(X, houses[1], 1000, 0.1)
    assert hist.verdict == "converged" and "ready" not in words
    assert follow(words, X, houses[1], hist)[0] == pytest.approx([85.9, -126.9, 87.9], rel=0.011)


def test_a_run_that_has_not_moved_has_not_converged():
    x, noise = RANDOM.normal(size=(2, 5000))
    assert report(x, 0.08 * x + noise, 10, 1e-9)[2].verdict == "slow"
    assert report(x, 0.08 * x + noise, 100, 0.5)[2].verdict == "converged"


def test_a_best_weight_of_zero_can_be_reached():
    X = RANDOM.normal(size=(50, 2))
    assert "ready to use" in report(X, 3 * X[:, 0], 200)[-1]


def test_beyond_the_limit_no_run_is_advised():
    x, noise = RANDOM.normal(size=(2, 50))
    words = report(np.column_stack([x, x + 1e-6 * noise]), noise)[-1]
    assert (
        "cost_surface" in words and "Columns 0 and 1" in words and not re.search(r"run \d", words)
    )


@pytest.mark.parametrize("steps", [1, 10, 50, 150, 2549])
def test_zigzagging_is_said_only_while_the_weight_turns_back(houses, steps):
    moves = np.diff(lab.run_gradient_descent(*houses, steps + 1, 9e-7)[2].w[-3:, 0])
    assert ("w[0] is zigzagging" in report(*houses, steps, 9e-7)[-1]) == (moves.prod() < 0)


def test_the_table_has_the_weight_that_the_verdict_names(capsys):
    X = RANDOM.normal(size=(30, 9)) * 10.0 ** np.arange(9)
    lab.run_gradient_descent(X, X[:, 8], 5, 0.9 * lab.cost_surface(X, X[:, 8]).alpha_limit)
    header, *_, verdict, _ = capsys.readouterr().out.splitlines()
    assert "w[8]" in header and "w[8] is zigzagging" in verdict


def test_the_comparison_has_names_first_and_keeps_its_columns_apart(houses, capsys):
    lab.compare_scalers(*houses)
    lab.compare_scalers(houses[0][:, :1] ** [1, 2, 3, 4], houses[1])
    rows = [re.split(" {2,}", line.strip()) for line in capsys.readouterr().out.splitlines()]
    assert {len(row) for row in rows[7:14]} == {5}
    assert rows[1:7] == [
        ["No scaling", "9.3e-7", "2,148,467", "59,763,351", "111,067,198"],
        ["Subtract μ only", "1.03e-5", "810,106", "1,340,266", "986,878"],
        ["Divide by σ only", "0.048", "18", "1,157", "2,122"],
        ["Max scaling", "0.857", "3.6", "270", "558"],
        ["Mean normalisation", "2", "35", "78", "162"],
        ["Z-score", "0.967", "1", "6.2", "12"],
    ]


def test_nearly_equal_columns_are_named_and_leaving_one_out_works(houses, capsys):
    X, y = np.c_[houses[0], (0.0929 * houses[0][:, 0]).round()], houses[1]
    assert re.search("run 734,000 steps.*Columns 0 and 4 .*Leave column 4 out", report(X, y)[-1])
    assert "run 32 steps" in report(X[:, :4], y)[-1]
    x, noise = RANDOM.normal(size=(2, 50))
    lab.compare_scalers(np.c_[RANDOM.normal(size=50), x, x + 1e-4 * noise], noise)
    assert "Columns 1 and 2" in capsys.readouterr().out


def test_columns_are_not_blamed_for_a_wait_that_they_do_not_cause(houses):
    assert "Columns" not in report(np.c_[houses[0], 2 * houses[0][:, 0]], houses[1])[-1]
    a, b, noise = RANDOM.normal(size=(3, 50))
    sum_of_two = np.c_[a, b, a + b + 1e-4 * noise, a + 0.02 * RANDOM.normal(size=50)]
    assert "Columns" not in report(sum_of_two, noise)[-1]


def test_one_step_is_singular():
    assert "run 1 step from zero" in report([-1, 1], [1, 3], 0)[-1]


def test_only_a_run_that_tol_stopped_is_told_to_leave_it_out(houses):
    assert "Leave tol out" in report(*houses, 10_000, tol=1e-3)[-1]
    assert "tol" not in report(*houses, 10, tol=1e-3)[-1]


def test_a_start_at_the_minimum_needs_no_steps(houses):
    surface = lab.cost_surface(*houses)
    assert surface.steps_to_converge(1e-7, surface.best) == 0
