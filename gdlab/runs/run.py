"""Gradient descent as a learner calls it: check the input, descend, report."""

from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_iterations, as_parameters, as_positive
from gdlab.maths.descent import descend
from gdlab.maths.history import History
from gdlab.maths.surface import cost_surface
from gdlab.runs import report
from gdlab.runs.advice import advice
from gdlab.wording.formatting import number
from gdlab.wording.language import say
from gdlab.wording.progress import progress_bar


def run_gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    iterations: float = 1000,
    alpha: float | None = None,
    *,
    start: tuple[ArrayLike, float] | None = None,
    tol: float | None = None,
    verbose: bool = True,
) -> tuple[Array, float, History]:
    """Fit X @ w + b to y. Gives w, b, hist. It takes exactly the textbook's steps:

        w, b = np.zeros(X.shape[1]), 0.0
        for step in range(iterations):
            errors = X @ w + b - y
            w = w - alpha * (errors @ X) / len(y)
            b = b - alpha * np.mean(errors)

    The code below is the same loop, rearranged so that a step does not visit every row.

    Without `alpha`, the learning rate is half the stability limit. `start=(w, b)`
    continues from there, not from zero. With `tol`, the run stops at the first step
    that changes the cost by less than that. `verbose=False` prints nothing.
    """
    steps = as_iterations(iterations, alpha)
    tol = None if tol is None else as_positive(tol, "tol")
    surface = cost_surface(X, y)
    features = len(surface.origin) - 1
    first = None if start is None else as_parameters(start, features, "inputs.start")
    rate = surface.alpha_limit / 2 if alpha is None else as_positive(alpha, "alpha")
    if not verbose:
        hist = descend(surface, steps, rate, tol, first)
    else:
        if alpha is None:
            print(say("report.default_alpha", alpha=number(rate, 3)))
        with progress_bar(steps) as update:
            hist = descend(surface, steps, rate, tol, first, update)
        print(report.table(hist), report.sentence(hist), advice(hist), sep="\n")
    return hist.w[-1].copy(), float(hist.b[-1]), hist
