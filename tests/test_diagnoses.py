"""What `check` says of beginners' answers, and that trying them does no harm."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

import lab_utils_multi as lab
from gdlab.exercises import experiments, watch
from tests.learner import feedback_on, run_cell

ANSWERS = Path(__file__).with_name("answers.txt").read_text("utf-8")
CASES = re.findall(r"(?ms)^== (\w+): (.*?)\n(.*?)(?=^== |\Z)", ANSWERS)
COST = "return np.mean((X @ w + b - y) ** 2) / 2"


@pytest.fixture(autouse=True)
def no_race_with_the_clock(monkeypatch):
    monkeypatch.setattr(experiments, "SEARCH_SECONDS", 600)
    monkeypatch.setattr(watch, "PATIENCE", {"stuck": 0, "while": 0, "for": 600})


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("name", "expected", "text"), CASES, ids=range(len(CASES)))
def test_an_answer_gets_its_true_cause_or_none(name, expected, text):
    feedback = feedback_on(name, text)
    assert (feedback.status == "correct") == (expected == "correct")
    assert "np.float64" not in feedback.message
    if expected == "no cause":
        assert re.fullmatch(r"(\w+ should be .*\n)+The input was .*", feedback.message)
    elif expected != "correct":
        assert expected in feedback.message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("i = 0\nwhile i < len(y):\n  print(X[i])", "line 3, never ends"),
        ("while True: pass", "never ends"),
        ("while len(y):\n  try:\n    print(y)\n  except:\n    pass", "never ends"),
        ("i = 0\nwhile i < len(y):\n  i =+ 1", "`i` was `1`"),
    ],
)
def test_an_endless_loop_is_stopped_even_off_the_main_thread(text, expected):
    with ThreadPoolExecutor() as pool:
        assert expected in pool.submit(feedback_on, "cost", text).result().message


@pytest.mark.parametrize(
    "delay",
    ["for _ in range(20_000): pass", "k = 3\nwhile k:\n  k -= 1\n  __import__('time').sleep(0.01)"],
)
def test_a_slow_answer_is_not_stopped(delay):
    assert feedback_on("cost", f"{delay}\n{COST}").status == "correct"


def test_a_check_leaves_the_notebook_and_the_debugger_as_they_were():
    notebook, tracer = run_cell("log = []\nimport matplotlib.pyplot as plt"), sys.gettrace()
    before = notebook["X_train"].copy()
    body = "X_train[:] = 0; log.append(1); plt.figure(); return 1"
    run_cell(f"def f(X, y, w, b): {body}\ncheck('cost', f)", notebook)
    assert np.array_equal(notebook["X_train"], before) and notebook["log"] == []
    assert plt.get_fignums() == [] and sys.gettrace() is tracer


def test_writing_into_an_argument_passes_with_a_caution_that_works():
    body = "mu, sigma = X.mean(0), X.std(0)\nX -= mu\nreturn X / sigma, mu, sigma"
    feedback = feedback_on("zscore", body)
    assert feedback.status == "correct" and "`X = X.copy()`" in feedback.message
    assert "copy" not in feedback_on("zscore", f"X = X.copy()\n{body}").message


def test_the_caution_uses_the_learners_own_name_for_the_argument():
    text = "def my_predict(house, w, b, mu, sigma):\n  house -= mu\n  return house / sigma @ w + b"
    assert "`house = house.copy()`" in feedback_on("predict", text).message


def test_prints_are_shown_from_one_run_and_cut_short(capsys):
    feedback_on("cost", f"for k in range(100): print('k', k)\n{COST} * 3")
    printed = capsys.readouterr().out
    assert printed.count("k 0\n") == 1 and "85 more" in printed


def test_a_fault_that_only_the_real_houses_show_gets_no_cause():
    message = feedback_on("cost", f"assert len(y) < 100\n{COST}").message
    assert message.splitlines()[1:] == ["AssertionError: "]


def test_code_with_no_source_text_is_still_judged():
    notebook = run_cell("")
    exec("def f(x, w, b, mu, sigma): return (x - X_mu) / sigma @ w + b", notebook)
    assert "`X_mu` from outside" in lab.check("predict", notebook["f"]).message


def test_an_interrupt_is_told_in_one_line():
    with pytest.raises(KeyboardInterrupt) as caught:
        feedback_on("cost", "raise KeyboardInterrupt")
    assert len(caught.value._render_traceback_()) == 1
