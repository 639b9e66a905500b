import re
import tomllib

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

import lab_utils_multi as lab
from gdlab.exercises import solutions
from gdlab.exercises.catalogue import EXERCISES
from gdlab.exercises.values import parts
from gdlab.wording.language import MESSAGES, say
from tests.learner import feedback_on, run_cell


@pytest.mark.parametrize("name", [*EXERCISES, "alpha"])
def test_the_shown_solution_passes_when_pasted(name):
    assert feedback_on(name, lab.solution(name)).status == "correct"


def test_the_solutions_agree_with_the_tested_helper(houses):
    X, y = houses
    X_norm, mu, sigma = solutions.my_zscore(X)
    assert X_norm == pytest.approx(StandardScaler().fit_transform(X))
    w, b = solutions.my_descent(X_norm, y, 1000, 0.1)
    best = lab.cost_surface(X, y)
    assert np.hstack(solutions.my_unscale(w, b, mu, sigma)) == pytest.approx([*best.w, best.b])
    assert solutions.my_cost(X_norm, y, w, b) == pytest.approx(best.min_cost)
    assert solutions.my_predict(X[0], w, b, mu, sigma) == pytest.approx(X[0] @ best.w + best.b)
    expected = np.hstack(lab.compute_gradient(X, y, w, b))
    assert np.hstack(solutions.my_gradient(X, y, w, b)) == pytest.approx(expected)


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize(
    "body", ["return ...", "pass", '"""To do."""', "raise NotImplementedError"]
)
def test_a_stub_is_not_attempted(name, body):
    assert feedback_on(name, body).status == "not attempted"


@pytest.mark.parametrize(
    ("name", "body"),
    [
        (
            "cost",
            "J = 0\nfor x, t in zip(X, y):\n  J += (sum(x * w) + b - t) ** 2\nreturn J/2/len(y)",
        ),
        ("cost", "e = (X @ w + b - y)[:, None]\nreturn e.T @ e / (2 * len(y))"),
        ("gradient", "e = X @ w + b - y\nreturn [e.mean(), [np.mean(e * c) for c in X.T]]"),
        ("zscore", "m = X.mean(0, keepdims=True)\nreturn (X - m) / X.std(0), m, X.std(0)"),
        ("predict", "return b + sum(w[j] * (x[j] - mu[j]) / sigma[j] for j in range(len(x)))"),
    ],
)
def test_other_correct_forms_pass(name, body):
    assert feedback_on(name, body).status == "correct"


LOOP = "w, b = np.zeros(X.shape[1]), 0\nfor _ in range(iterations):\n"
SLOPES = "compute_gradient(X, y, w, b)"


@pytest.mark.parametrize(
    ("name", "body", "mistake"),
    [
        ("cost", "return np.mean((X @ w + b - y) ** 2)", "no_half"),
        ("cost", "return np.sum((X @ w + b - y) ** 2) / 2", "no_mean"),
        ("cost", "return np.sum((X @ w + b - y) ** 2) / 2 * len(y)", "brackets_2m"),
        ("cost", "return np.mean((X @ w + b - y.reshape(-1, 1)) ** 2) / 2", "broadcast"),
        ("gradient", "e = y - X @ w - b\nreturn e.mean(), e @ X / len(y)", "flipped_error"),
        (
            "gradient",
            "e = X @ w + b - y\nreturn e.mean(), np.mean(e[:, None] * X)",
            "merged_slopes",
        ),
        (
            "descent",
            f"{LOOP}  w -= alpha * {SLOPES}[1]\n  b -= alpha * {SLOPES}[0]\nreturn w, b",
            "one_after_other",
        ),
        ("zscore", "return (X - X.mean()) / X.std(), X.mean(), X.std()", "no_axis"),
        ("zscore", "m, s = X.mean(0), X.var(0)\nreturn (X - m) / s, m, s", "variance"),
        ("zscore", "m, s = X.mean(0), X.std(0, ddof=1)\nreturn (X - m) / s, m, s", "ddof"),
        ("zscore", "m, s = X.mean(0), X.std(0)\nreturn X - m / s, m, s", "brackets_zscore"),
        ("predict", "return np.dot(x, w) + b", "unscaled_house"),
        ("unscale", "return w / sigma, b", "b_unchanged"),
    ],
)
def test_mistakes_as_learners_write_them(name, body, mistake):
    feedback = feedback_on(name, body)
    expected = say(f"mistakes.{mistake}")
    assert feedback.status == "incorrect" and feedback.message.startswith(expected)


def scaled(formula, factor):
    def answer(X, *rest):
        results = [factor(X) * part for part in parts(formula(X, *rest))]
        return results if len(results) > 1 else results[0]

    return answer


def test_every_known_mistake_is_told_apart_and_every_diagnosis_is_used():
    used = {"order"}
    for name, exercise in EXERCISES.items():
        slips = [(slip, scaled(exercise.solution, factor)) for slip, factor in exercise.factors]
        for mistake, answer in exercise.formulas + slips:
            lines = lab.check(name, answer).message.splitlines()
            assert lines[0] == say(f"mistakes.{mistake}")
            used.add(mistake)
    assert used == tomllib.loads((MESSAGES / "mistakes.toml").read_text("utf-8")).keys()


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("cost", ["345", "14,116"]),
        ("gradient", ["-240,725", "-457.7", "-158.5"]),
        ("descent", ["14,116"]),
        ("zscore", ["1,398"]),
        ("predict", ["$148,925"]),
        ("unscale", ["+103", "-746"]),
    ],
)
def test_a_right_answer_is_told_what_it_gives_on_the_real_houses(name, figures):
    message = feedback_on(name, lab.solution(name)).message
    assert all(figure in message for figure in figures)


def test_an_exception_shows_the_line_and_its_text_stays_text():
    def answer(X, y, w, b):
        raise KeyError("<b>")

    html = lab.check("cost", answer)._repr_html_()
    assert "<code>raise KeyError(&quot;&lt;b&gt;&quot;)</code>" in html


@pytest.mark.parametrize(("answer", "words"), [(3.5, "`3.5`"), (lambda X: X, "(X, y, w, b)")])
def test_something_other_than_the_function(answer, words):
    assert words in lab.check("cost", answer).message


@pytest.mark.parametrize(
    ("alpha", "status", "message"),
    [
        (..., "not attempted", "Replace"),
        (9e-7, "incorrect", "larger α"),
        (2.2e-5, "correct", "limit"),
        (9e-5, "correct", "limit"),
        (0.01, "incorrect", "too large"),
        (-1, "incorrect", "positive"),
    ],
)
def test_alpha_is_judged_by_running_it(alpha, status, message):
    feedback = lab.check("alpha", alpha)
    assert feedback.status == status and message in feedback.message


@pytest.mark.parametrize("alpha", [1e-12, 4.65e-7, 1.8e-5, 9.7e-5, 1.079e-4, 1.2e-4, 5e-4, 0.01, 9])
def test_the_advice_on_alpha_passes_at_the_first_try(alpha):
    how, factor = re.search(r"(\w+) it by (.+)\.\n", lab.check("alpha", alpha).message).groups()
    better = alpha * float(factor.replace(",", "")) ** {"multiply": 1, "divide": -1}[how]
    assert lab.check("alpha", better).status == "correct"


def test_an_alpha_that_hugs_the_limit(houses):
    X, y = houses
    limit = lab.cost_surface(X * [0.0929, 1, 1, 1], y).alpha_limit
    assert "so near the limit" in lab.check("alpha", 0.99995 * limit).message


@pytest.mark.parametrize("name", [*EXERCISES, "alpha"])
def test_hints_are_nested_so_that_they_open_one_at_a_time(name):
    html = lab.check(name, ...)._repr_html_()
    assert html.count("<details>") == 4 and "</details>" * 4 in html


def test_alpha_is_judged_on_the_data_that_the_cell_passes(houses):
    assert "diverges" in lab.check("alpha", 5e-5, data=houses).message
    assert "square metres" not in lab.check("alpha", 5e-7, data=houses).message
    assert "square metres" in lab.check("alpha", 5e-5).message


@pytest.mark.parametrize("seed", range(20))
def test_on_any_data_alpha_passes_from_a_fifth_of_the_limit_to_near_it(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(30, 3)) * 10.0 ** random.integers(-1, 2, 3) ** (seed % 2)
    y = X @ [1, 2, 3] + random.normal(size=30) * (seed % 3)
    with_ones = np.c_[X, np.ones(30)]
    limit = 2 / np.linalg.eigvalsh(with_ones.T @ with_ones / 30)[-1]
    for share in (0.1, 0.19, 0.21, 0.5, 0.9, 1.001):
        status = lab.check("alpha", share * limit, data=(X, y)).status
        assert (status == "correct") == (0.2 < share < 1)


def test_runs_that_both_converge_are_not_told_apart_by_rounding():
    X, y = np.random.default_rng(0).normal(size=(2, 30))
    limit = lab.cost_surface(X, y).alpha_limit
    for share in np.linspace(0.25, 0.9, 14):
        assert lab.check("alpha", share * limit, data=(X, 3 * X + 1e-9 * y)).status == "correct"


def test_times_two_for_a_square_is_not_taken_for_a_missing_half():
    assert "½" not in feedback_on("cost", "return np.mean((X @ w + b - y) * 2) / 2").message


def test_a_right_answer_has_no_hints():
    assert "Hint" not in lab.check("alpha", 5e-5)._repr_html_()


def test_the_solution_for_alpha_gives_the_number():
    assert "# 5.4e-5 for the houses" in lab.solution("alpha")


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("return ...", "not attempted", "Replace"),
        ("return (2 * cost_surface(X, y).min_cost) ** 0.5", "correct", "expected result"),
        ("return 27.66", "incorrect", "should be `27.6`, but yours is `27.66`"),
        ("return y", "incorrect", "has 345 values, but the right one is one number"),
        ("return X - y", "incorrect", "`X` has 345 rows and 4 columns; `y` has 345 values"),
        ("return y_train.std()", "incorrect", "takes `y_train` from"),
    ],
)
def test_an_exercise_of_ones_own(body, status, words):
    call = "check('rmse', f, cases=[((X_train, y_train), 27.6)])"
    feedback = run_cell(f"def f(X, y):\n    {body}\ntold = {call}")["told"]
    assert feedback.status == status and words in feedback.message
    assert "house" not in feedback.message and "Hint" not in feedback._repr_html_()


@pytest.mark.parametrize(
    ("expected", "passing", "failing"),
    [
        (27.6, 27.649, 27.651),
        (0.5, 0.5004, 0.501),
        (1200, 1200.4, 1201),
        (9.3e-7, 9.30041e-7, 9.31e-7),
        (1e-12, 1e-12, 0),
        (-3.14159, -np.pi, -3.1415),
        (0, 1e-12, 0.001),
        ([1.23, 4], np.array([1.234, 4]), [1.23, 4, 0]),
        (([1, 2], 3), [np.array([1, 2]), 3.0], ([1, 2], 4)),
        ("slow", "slow", "fast"),
        (True, np.True_, np.array([True, True])),
    ],
)
def test_a_result_must_agree_to_the_digits_written(expected, passing, failing):
    for result, status in ((passing, "correct"), (failing, "incorrect")):
        assert lab.check("own", lambda v: v, cases=[((result,), expected)]).status == status


def test_every_case_counts_and_its_inputs_stay_whole():
    values = np.ones(2)

    def doubled(v):
        v *= 2
        return v

    assert lab.check("cost", doubled, cases=[(values, [2, 2]), (3, 6)]).status == "correct"
    feedback = lab.check("alpha", doubled, cases=[(values, [2, 2]), (3, 9)])
    assert "`v = 3`" in feedback.message and "Hint" not in feedback._repr_html_()
    assert "which is 2" in lab.check("own", doubled, cases=[((1, 2), 3)]).message


@pytest.mark.parametrize(
    ("name", "keywords", "words"),
    [
        ("rmse", {}, "cases="),
        ("rmse", {"cases": []}, "list of pairs"),
        ("rmse", {"cases": ((1, 2), 3)}, "list of pairs"),
        ("rmse", {"cases": [(1, 2, 3)]}, "list of pairs"),
        ("rmse", {"cases": [(1, 2), (1, None)]}, "case 2"),
        ("rmse", {"cases": [(1, np.nan)]}, "case 1"),
        (len, {"cases": [(1, 2)]}, "name"),
        ("cost", {"data": ([1], [1])}, "only for the α"),
        ("alpha", {"data": np.ones((2, 2))}, "is a pair"),
    ],
)
def test_a_teachers_slip_is_refused_even_while_the_answer_is_blank(name, keywords, words):
    with pytest.raises(ValueError, match=words):
        lab.check(name, ..., **keywords)
