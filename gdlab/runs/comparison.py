"""The ways to scale side by side: the shape that each leaves, and the steps that it needs."""

from IPython import get_ipython
from IPython.display import display
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import as_data
from gdlab.maths.scaling import VERSIONS
from gdlab.maths.surface import CostSurface, surface_of
from gdlab.runs.advice import near_twins
from gdlab.wording.formatting import aligned, number
from gdlab.wording.language import say

HEADINGS = ("scaler", "limit", "bowl_ratio", "direction_ratio", "steps_at_half")
UNBROKEN = "white-space:nowrap;text-align:right"


def compare_scalers(X: ArrayLike, y: ArrayLike) -> None:
    """Show each scaling's stability limit, unevenness, and steps to converge at half the limit."""
    X, y = as_data(X, y)
    surfaces = {name: surface_of(scale(X), y) for name, scale in VERSIONS.items()}
    headings = [say(f"report.{name}") for name in HEADINGS]
    rows = [[say(f"report.scaler_{name}"), *_figures(one)] for name, one in surfaces.items()]
    table = aligned([headings, *rows])
    if hasattr(get_ipython(), "kernel"):  # a narrow notebook would wrap lines of plain text
        display({"text/plain": table, "text/html": _html(headings, rows)}, raw=True)
    else:
        print(table)
    if cause := near_twins(surfaces["z-score"], _steps(surfaces["z-score"])):
        print(cause.strip())


def _html(headings: list[str], rows: list[list[str]]) -> str:
    head = "".join(f"<th style='text-align:right'>{heading}</th>" for heading in headings)
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody style='{UNBROKEN}'>{body}</tbody></table>"


def _figures(surface: CostSurface) -> tuple[str, ...]:
    bowls = [curvature for curvature in surface.own_curvatures.tolist() if curvature]
    return (
        number(surface.alpha_limit, 3),
        number(max(bowls) / min(bowls), 2),
        number(surface.condition_number, 2),
        number(_steps(surface)),
    )


def _steps(surface: CostSurface) -> float:
    return surface.steps_to_converge(surface.alpha_limit / 2)
