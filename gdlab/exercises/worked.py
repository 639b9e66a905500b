"""A small input worked through, so that a learner can find their first value that differs."""

from typing import Any

from gdlab.exercises.solutions import my_descent, my_gradient
from gdlab.exercises.values import show
from gdlab.inputs.arrays import Array
from gdlab.wording.language import say


def _told(name: str, **values: Any) -> str:
    shown = {blank: show(value) for blank, value in values.items()}
    return say("worked.opening") + "\n" + say(f"worked.{name}", **shown)


def cost(X: Array, y: Array, w: Array, b: float) -> str:
    predictions = X @ w + b
    errors = predictions - y
    squares = errors**2
    stages = {"predictions": predictions, "errors": errors, "squares": squares}
    return _told("cost", **stages, total=squares.sum(), divisor=2 * len(y))


def gradient(X: Array, y: Array, w: Array, b: float) -> str:
    predictions = X @ w + b
    errors = predictions - y
    stages = {"predictions": predictions, "errors": errors, "products": errors * X[:, 0]}
    return _told("gradient", **stages, total=errors.sum(), totals=errors @ X, m=len(y))


def descent(X: Array, y: Array, iterations: int, alpha: float) -> str:
    lines = [_told("start", w=my_descent(X, y, 0, alpha)[0])]
    for step in (1, 2):
        dj_db, dj_dw = map(show, my_gradient(X, y, *my_descent(X, y, step - 1, alpha)))
        w, b = map(show, my_descent(X, y, step, alpha))
        lines.append(say("worked.step", step=step, dj_db=dj_db, dj_dw=dj_dw, w=w, b=b))
    return "\n".join(lines)


def zscore(X: Array) -> str:
    column = X[:, 0]
    gaps = column - column.mean()
    stages = {"column": column, "mu": column.mean(), "gaps": gaps, "squares": gaps**2}
    return _told("zscore", **stages, sigma=column.std(), scores=gaps / column.std())


def predict(x: Array, w: Array, b: float, mu: Array, sigma: Array) -> str:
    gaps = x - mu
    scores = gaps / sigma
    return _told("predict", gaps=gaps, scores=scores, products=scores * w, total=scores @ w)


def unscale(w: Array, b: float, mu: Array, sigma: Array) -> str:
    w_raw = w / sigma
    return _told("unscale", w_raw=w_raw, products=w_raw * mu, total=w_raw @ mu)
