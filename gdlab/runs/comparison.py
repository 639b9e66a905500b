"""The ways to scale side by side: the shape that each leaves, and the steps that it needs."""

from numpy.typing import ArrayLike

from gdlab.inputs.arrays import as_data
from gdlab.maths.scaling import VERSIONS
from gdlab.maths.surface import CostSurface, surface_of
from gdlab.runs.advice import near_twins
from gdlab.wording.formatting import aligned, equally_wide, number
from gdlab.wording.language import say

HEADINGS = ("limit", "bowl_ratio", "direction_ratio", "steps_at_half")


def compare_scalers(X: ArrayLike, y: ArrayLike) -> None:
    """Print each scaling's stability limit, unevenness, and steps to converge at half the limit."""
    X, y = as_data(X, y)
    surfaces = {name: surface_of(scale(X), y) for name, scale in VERSIONS.items()}
    headings = [*zip(*(say(f"report.{name}").split("\n") for name in HEADINGS), strict=True)]
    names = equally_wide([""] * len(headings) + [say(f"report.scaler_{name}") for name in surfaces])
    rows = [*headings, *map(_figures, surfaces.values())]
    table = aligned([[name, *row] for name, row in zip(names, rows, strict=True)])
    print(table + near_twins(surfaces["z-score"], _steps(surfaces["z-score"])))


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
