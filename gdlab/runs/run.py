"""Gradient descent as a learner calls it: check the input, descend, report."""

from numpy.typing import ArrayLike

from gdlab.inputs.arrays import Array, as_iterations, as_positive
from gdlab.maths.descent import History, descend
from gdlab.maths.surface import cost_surface
from gdlab.runs import report
from gdlab.wording.formatting import number
from gdlab.wording.language import say
from gdlab.wording.progress import progress_bar


def run_gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    iterations: float = 1000,
    alpha: float | None = None,
    *,
    tol: float | None = None,
    verbose: bool = True,
) -> tuple[Array, float, History]:
    """Fit X @ w + b to y, starting from zero. Gives w, b, hist.

    Without `alpha`, the learning rate is half the stability limit. With `tol`, the
    run stops at the first step that changes the cost by less than that.
    `verbose=False` prints nothing.
    """
    steps = as_iterations(iterations, alpha)
    tol = None if tol is None else as_positive(tol, "tol")
    surface = cost_surface(X, y)
    rate = surface.alpha_limit / 2 if alpha is None else as_positive(alpha, "alpha")
    if verbose and alpha is None:
        print(say("report.default_alpha", alpha=number(rate, 3)))
    with progress_bar(steps) as update:
        hist = descend(surface, steps, rate, tol, update if verbose else None)
    if verbose:
        print(report.table(hist), report.sentence(hist), sep="\n")
    return hist.w[-1].copy(), float(hist.b[-1]), hist
