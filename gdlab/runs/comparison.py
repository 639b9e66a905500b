"""The scalers side by side."""

from numpy.typing import ArrayLike

from gdlab.inputs.arrays import as_data
from gdlab.maths.scaling import SCALERS
from gdlab.maths.surface import surface_of
from gdlab.wording.formatting import aligned, number
from gdlab.wording.language import say


def compare_scalers(X: ArrayLike, y: ArrayLike) -> None:
    """Print each scaler's stability limit, and the steps to converge at half of it."""
    X, y = as_data(X, y)
    # The names come last: Chinese letters are not quite two columns wide, and would skew the rest.
    lines = [[say(f"report.{heading}") for heading in ("limit", "steps_at_half", "scaler")]]
    for name, scale in SCALERS.items():
        surface = surface_of(scale(X), y)
        steps = surface.steps_to_converge(surface.alpha_limit / 2)
        lines.append([number(surface.alpha_limit, 3), number(steps), say(f"report.scaler_{name}")])
    print(aligned(lines))
