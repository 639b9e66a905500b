"""What `check` says of beginners' answers, and that trying them does no harm."""

import ast
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from random import Random

import matplotlib.pyplot as plt
import numpy as np
import pytest

import lab_utils_multi as lab
from gdlab.exercises import answer, explain, judge
from gdlab.exercises.catalogue import EXERCISES
from gdlab.exercises.crashes import MEANINGS, Crash
from gdlab.wording.language import MESSAGES, say
from tests.learner import cell_for, feedback_on, run_cell

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")

ANSWERS = Path(__file__).with_name("answers.txt").read_text("utf-8")
CASES = re.findall(r"(?ms)^== (\w+): (.*?)\n(.*?)(?=^== |\Z)", ANSWERS)
COST = "return np.mean((X @ w + b - y) ** 2) / 2"


@pytest.fixture(autouse=True)
def faults_in_explaining_are_seen(monkeypatch):
    monkeypatch.setattr(judge, "suppress", lambda *errors: nullcontext())


@pytest.mark.parametrize(("name", "expected", "text"), CASES, ids=range(len(CASES)))
def test_an_answer_gets_its_true_cause_or_none(name, expected, text):
    feedback = feedback_on(name, text)
    assert (feedback.status == "correct") == (expected == "correct")
    assert "np.float64" not in feedback.message and "``" not in feedback.message
    if expected == "no cause":
        plain = r"(`\w+` should be .*\n)+The input .*\nHere is that input.*(\n•.*)+"
        assert re.fullmatch(plain, feedback.message)
    elif expected != "correct":
        assert all(phrase in feedback.message for phrase in expected.split(" | "))


def test_every_kind_of_crash_is_met_and_is_told_in_chinese():
    lab.set_language("zh")
    told = "\n".join(feedback_on(name, text).message for name, _, text in CASES)
    for key in MEANINGS.values():
        blanks = dict.fromkeys(["name", "first", "second"], "\0")
        assert all(piece in told for piece in say(f"crashes.{key}", **blanks).split("\0")), key


def test_the_chinese_keeps_to_the_lessons_words():
    for file in ("crashes", "exercises", "hints", "mistakes", "values", "worked"):
        text = (MESSAGES / f"{file}.toml").read_text("utf-8")
        assert not re.search("训练集|统计量|广播|(?<!平)方差|点积", text)


@pytest.mark.parametrize(
    ("name", "body", "values"),
    [
        ("cost", "return 0", "[7, 4, 19, 16, 24] | [3, -2, 4, -1, 5] | [9, 4, 16, 1, 25] | 55"),
        ("gradient", "return 0, w", "[7, 4, 19, 16, 24] | [3, -2, 4, -1, 5] | 9"
         " | [3, -6, 16, -5, 35] | [43, 8]"),
        ("descent", "return X[0], 1", "w = [0, 0] | b = 0 | dj_db = -12.2 | dj_dw = [-60, -64.6]"
         " | w = [0.06, 0.0646] | b = 0.0122 | dj_db = -11.5602"),
        ("zscore", "return X, 0, 0", "[1, 3, 4, 5, 7] | 4 | [-3, -1, 0, 1, 3] | [9, 1, 0, 1, 9]"
         " | 2 | [-1.5, -0.5, 0, 0.5, 1.5]"),
        ("predict", "return 0", "[3, 4] | [1.5, 0.8] | [4.5, -0.8] | 3.7"),
        ("unscale", "return w, 0", "[1.5, -0.2] | [6, -0.2] | 5.8"),
    ],
)  # fmt: skip
def test_the_worked_example_has_the_values_that_pencil_and_paper_give(name, body, values):
    worked = feedback_on(name, body).message.partition("first that differs")[2]
    assert " | ".join(re.findall("`(.*?)`", worked)).startswith(values)


def mutated(source, random):
    """The function with one to three of its expressions swapped for something else."""
    tree = ast.parse(source)
    oddities = (
        "... None 'a' [] {} 0 1.5 True X_train w_norm np np.mean 10**5000 1j (v for v in [1])"
    )
    oddities = [
        *oddities.split(" ", 14),
        "[X_mu, 0]",
        "np.ones((2, 2, 2))",
        "np.nan",
        "{1: w_norm}",
    ]
    for _ in range(random.randint(1, 3)):
        slots = [
            (node, field)
            for node in ast.walk(tree)
            for field in ("value", "left", "right")
            if isinstance(getattr(node, field, None), ast.expr)
        ]
        other = ast.unparse(getattr(*random.choice(slots)))
        new = random.choice(
            [other, other, f"({other}).T", f"({other})[0]", random.choice(oddities)]
        )
        setattr(*random.choice(slots), ast.parse(new, mode="eval").body)
    return ast.unparse(tree)


@pytest.mark.parametrize("name", EXERCISES)
def test_every_mutation_of_a_right_answer_gets_a_verdict(name):
    random, notebook, statuses = Random(name), run_cell(""), []
    for attempt in range(60):
        lab.set_language(["en", "zh"][attempt % 2])
        source = mutated(lab.solution(name), random)
        feedback = run_cell(f"{source}\ntold = check({name!r}, my_{name})", notebook)["told"]
        assert feedback.message and feedback._repr_html_(), source
        statuses.append(feedback.status)
    assert statuses.count("incorrect") > 30


@pytest.mark.parametrize(
    "body",
    [
        "raise SystemExit(y)",
        "raise GeneratorExit(y)",
        "return my_cost(X, y, w, b)",
        "loop = [b]\nloop.append(loop)\nreturn loop",
        "class Odd(Exception):\n  def __str__(self): 1 / 0\nraise Odd",
        "class Odd:\n  def __array__(self, **k): 1 / 0\nreturn Odd()",
    ],
)
def test_the_strangest_answers_get_a_verdict(body, monkeypatch):
    monkeypatch.setattr(sys, "tracebacklimit", 0, raising=False)
    assert feedback_on("cost", body).status == "incorrect"


def test_a_fault_in_explaining_leaves_the_verdict_the_line_and_the_hints(monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr(Crash, "meaning", None)
    monkeypatch.setattr(explain, "_missing_results", None)
    crashed, wrong = feedback_on("cost", "return y[9]"), feedback_on("cost", "return b")
    assert "`return y[9]`\nIndexError" in crashed.message and "Hint 1" in crashed._repr_html_()
    assert (wrong.status, wrong.message) == ("incorrect", say("exercises.wrong"))


@pytest.mark.parametrize(("name", "_", "text"), [c for c in CASES if c[0] == "descent"])
def test_an_answer_is_run_at_most_five_times(name, _, text):
    notebook, runs = run_cell(cell_for(name, text)), []

    def counted(X, y, iterations, alpha):
        runs.append(iterations)
        return notebook["my_descent"](X, y, iterations, alpha)

    lab.check(name, counted)
    assert 1 <= len(runs) <= 5


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("i = 0\nwhile i < len(y):\n  print(i)", "line 3: `while i < len(y):`"),
        ("while len(y):\n  try:\n    b += 1\n  except:\n    pass", "still running"),
        ("i = 0\nwhile i < len(y):\n  i =+ 1", "`i` is one number, 1"),
        ("values = [b]\nfor v in values:\n  values.append(v)", "still running"),
    ],
)
def test_an_endless_loop_is_stopped_even_off_the_main_thread(text, expected, monkeypatch):
    monkeypatch.setattr(answer, "SECONDS", 0)
    with ThreadPoolExecutor() as pool:
        assert expected in pool.submit(feedback_on, "cost", text).result().message


@pytest.mark.parametrize(("turns", "seconds"), [(30_000, 600), (3, 0)])
def test_neither_a_long_loop_nor_a_slow_start_is_stopped(turns, seconds, monkeypatch):
    monkeypatch.setattr(answer, "SECONDS", seconds)
    assert feedback_on("cost", f"for _ in range({turns}): pass\n{COST}").status == "correct"


def test_only_a_loops_turns_count_towards_stopping_it(monkeypatch):
    monkeypatch.setattr(answer, "SECONDS", 0)
    monkeypatch.setattr(answer, "TURNS_BETWEEN_LOOKS", 1)
    assert feedback_on("cost", COST).status == "correct"


SPOILER = """
import functools, pandas, matplotlib.pyplot as plt
df, logs, count = pandas.DataFrame({"size": size, "street": "Oak"}), {"sizes": [size.copy()]}, 0
class Spoiler:
    def spoil(self):
        global count, made
        count, made = count + 1, True
        df["size"] = X_train[:] = logs["sizes"][0][:] = 0
        plt.figure()
def f(X, y, w, b):
    Spoiler().spoil()
    return 1
"""


@pytest.mark.parametrize("function", ["f", "functools.partial(f)", "lambda *given: f(*given)"])
def test_a_check_leaves_the_notebook_and_the_debugger_as_they_were(function):
    notebook, tracer = run_cell(SPOILER), sys.gettrace()
    before = dict(notebook)
    message = run_cell(f"told = check('cost', {function})", notebook).pop("told").message
    assert notebook.keys() == before.keys() and all(notebook[k] is v for k, v in before.items())
    for sizes in (notebook["X_train"][:, 0], notebook["df"]["size"], notebook["logs"]["sizes"][0]):
        assert np.array_equal(sizes, lab.load_house_data()[0][:, 0])
    assert plt.get_fignums() == [] and sys.gettrace() is tracer
    assert "takes `X_train`, `count`, `df` from" in message


def test_data_is_copied_once_in_a_check_and_an_object_that_is_called_never():
    notebook = run_cell(
        "copies = []\n"
        "class Data:\n"
        "    __deepcopy__ = lambda self, memo, note=copies.append: note(type(self)) or self\n"
        "class Tool(Data):\n"
        "    __call__ = print\n"
        "data, tool = Data(), Tool()"
    )
    run_cell("check('zscore', lambda X: (X, data, tool))", notebook)
    assert notebook["copies"] == [notebook["Data"]]


def test_a_crash_ends_the_runs():
    runs = []
    lab.check("zscore", lambda X: runs.append(X) or X[99])
    assert len(runs) == 1


def test_the_prints_are_those_of_the_input_that_is_shown(capsys):
    message = feedback_on("cost", "print('m is', len(y))\nreturn 0").message
    assert "(5 houses" in message and capsys.readouterr().out.startswith("m is 5\n")


def test_a_learners_function_from_an_earlier_cell_may_have_the_labs_name():
    notebook = run_cell(lab.solution("cost").replace("my_cost", "compute_cost"))
    assert run_cell("told = check('cost', compute_cost)", notebook)["told"].status == "correct"


def test_the_line_is_the_learners_wherever_a_library_lies():
    notebook = run_cell("")
    notebook["invert"] = run_cell("def invert(v):\n    return 1 / v", {})["invert"]
    run_cell("def f(X):\n    return invert(0)\ntold = check('zscore', f)", notebook)
    assert "`f`, at line 2: `return invert(0)`" in notebook["told"].message


def test_a_variable_of_the_notebook_is_not_taken_for_the_functions_own():
    message = feedback_on("descent", "return w - alpha\nw = 0").message
    assert "before the function has given it" in message and "`w` has" not in message


@pytest.mark.parametrize(("apart", "status"), [(True, "incorrect"), (False, "correct")])
def test_the_lessons_own_zscore_function_is_no_answer(apart, status):
    defined = lab.solution("zscore").replace("my_zscore", "zscore_normalize_features")
    checked = "told = check('zscore', lambda X: zscore_normalize_features(X))"
    notebook = run_cell(checked, run_cell(defined)) if apart else run_cell(defined + checked)
    assert notebook["told"].status == status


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


def test_a_fault_may_show_only_on_the_real_houses():
    message = feedback_on("cost", f"assert len(y) < 100\n{COST}").message
    assert "AssertionError" in message and "(345 houses, 4 features)" in message


def test_code_with_no_source_text_is_still_judged():
    notebook = run_cell("")
    exec("def f(x, w, b, mu, sigma): return (x - X_mu) / sigma @ w + b", notebook)
    assert "takes `X_mu` from" in (message := lab.check("predict", notebook["f"]).message)
    assert "never uses" not in message


def test_an_interrupt_is_told_in_one_line():
    with pytest.raises(KeyboardInterrupt) as caught:
        feedback_on("cost", "raise KeyboardInterrupt")
    assert len(caught.value._render_traceback_()) == 1
