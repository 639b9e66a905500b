"""The α control: a logarithmic Dial whose track is coloured by what descent does there."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from gdlab.inputs.arrays import Array
from gdlab.maths.surface import CostSurface
from gdlab.widgets.dial import Dial
from gdlab.wording.formatting import rounded
from gdlab.wording.language import say

NOTCHES = 300


class AlphaDial(Dial):
    lowest, digits, complaint_key = 1e-300, 6, "explorer.not_an_alpha"

    def __init__(
        self,
        span: tuple[float, float],
        exact: Iterable[float],
        value: float,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        """The slider covers `span`, and has a notch for each value in `exact`."""
        even = [rounded(alpha, 3) for alpha in np.geomspace(*span, NOTCHES)]
        super().__init__("α", [*even, *exact], value, on_change)

    def colour_for(self, surface: CostSurface) -> None:
        self.zones = zones(self.notches, surface)


def zones(alphas: Array, surface: CostSurface) -> str:
    """A strip as wide as a slider over these α. Each border falls between two notches."""
    steady = sum(not surface.overshoots(alpha) for alpha in alphas.tolist())
    stable = sum(not surface.diverges(alpha) for alpha in alphas.tolist())
    borders = (np.array([0, steady, stable, len(alphas)]) - 0.5) / (len(alphas) - 1)
    spans = (
        f'<span style="width:{width:.3%}" title="{words}"><i>{words}</i></span>'
        for width, words in zip(
            np.diff(borders.clip(0, 1)),
            (say(f"explorer.zone_{name}") for name in ("steady", "zigzag", "diverges")),
            strict=True,
        )
    )
    return f'<div class="gdlab-zones">{"".join(spans)}</div>'


def zigzag_alpha(surface: CostSurface) -> float:
    """A round α a little under the limit."""
    return rounded(0.97 * surface.alpha_limit, 2, math.floor)
