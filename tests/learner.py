"""Answers typed into a notebook that has the lesson's variables lying around."""

import linecache
from itertools import count

import numpy as np

import lab_utils_multi as lab
from gdlab.exercises.catalogue import EXERCISES

CELLS = count()
LESSON = """
X_train, y_train = load_house_data()
X_features = ["size (sq ft)", "bedrooms", "floors", "age (years)"]
X_norm, X_mu, X_sigma = zscore_normalize_features(X_train)
w_norm, b_norm = np.array([50.0, -5, -7, -17]), 158.5
X, w, b, alpha = X_norm, np.zeros(4), 0.0, 1e-7
errors = X_train @ w + b - y_train
dj_db, dj_dw = compute_gradient(X_train, y_train, w, b)
size = X_train[:, 0]
w_raw, b_raw = unscale_weights(w_norm, b_norm, X_mu, X_sigma)
x_house = np.array([1200, 3, 1, 40])
"""


def run_cell(source, notebook=None):
    """Run it as IPython does, with its text kept in linecache. Gives the notebook's variables."""
    if notebook is None:
        notebook = run_cell(LESSON, {"np": np, **vars(lab)})
    name = f"<cell {next(CELLS)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(compile(source, name, "exec"), notebook)
    return notebook


def cell_for(name, text):
    """The text itself if it defines the function, or else the text under the starter's `def`."""
    if f"def my_{name}(" in text or f"my_{name} =" in text:
        return text
    body = "".join(f"    {line}\n" for line in text.splitlines())
    return f"def my_{name}({', '.join(EXERCISES[name].parameters)}):\n{body}"


def feedback_on(name, text):
    return run_cell(f"{cell_for(name, text)}\nfeedback = check({name!r}, my_{name})")["feedback"]
