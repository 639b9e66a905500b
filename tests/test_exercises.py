import re
import tomllib

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

import lab_utils_multi as lab
from gdlab.exercises import solutions
from gdlab.exercises.catalogue import EXERCISES
from gdlab.wording.language import MESSAGES, say
from tests.learner import feedback_on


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


def test_every_known_mistake_is_told_apart_and_every_diagnosis_is_used():
    used = set()
    for name, exercise in EXERCISES.items():
        for mistake, answer in exercise.mistakes:
            assert lab.check(name, answer).message.startswith(say(f"mistakes.{mistake}"))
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


@pytest.mark.parametrize("answer", [3.5, lambda X: X])
def test_something_other_than_the_function(answer):
    assert "(X, y, w, b)" in lab.check("cost", answer).message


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
    how, factor = re.search(r"(\w+) it by (.+)\.$", lab.check("alpha", alpha).message).groups()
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
    assert lab.check("alpha", 5e-5, data=houses).status == "incorrect"
    assert lab.check("alpha", 5e-7, data=houses).status == "correct"


def test_an_exercise_of_ones_own():
    answers = {"not attempted": lambda a: ..., "incorrect": lambda a: 1 / 0, "correct": lambda a: a}
    for status, answer in answers.items():
        assert lab.check("same", answer, cases=[((2,), 2)]).status == status
