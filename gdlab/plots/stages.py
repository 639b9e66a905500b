"""What the two halves of a z-score do to the data."""

from collections.abc import Iterable

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike

from gdlab.inputs.arrays import as_scalable
from gdlab.maths.scaling import zscore_normalize_features
from gdlab.plots.axes import dress, padded
from gdlab.plots.features import sample, scatter, what_is_shown
from gdlab.plots.lettering import worded
from gdlab.plots.names import named_data
from gdlab.plots.sheet import BELOW, LEFT, LINE, WIDTH, new_sheet
from gdlab.plots.style import SURFACE
from gdlab.wording.language import fault

SIDE = 196  # of each square panel, in points


def plot_scaling(X: ArrayLike, feature_names: Iterable[str] | None = None) -> None:
    """Draw the two widest features on equal axes: raw, less their means, and z-scored."""
    X, _, names = named_data(X, np.zeros(len(as_scalable(X))), feature_names)
    if X.shape[1] < 2:
        raise fault("inputs.two_features")
    pair, rows = np.argsort(-X.std(axis=0), kind="stable")[:2], sample(len(X))
    X_norm, mu, _ = zscore_normalize_features(X[:, pair])
    raw = X[:, pair][rows]
    note = what_is_shown(len(X), len(rows))
    sheet = new_sheet(BELOW + SIDE + LINE * (1 + bool(note)))
    stages = {"raw": raw, "centred": raw - mu, "divided": X_norm[rows]}
    for place, (stage, values) in enumerate(stages.items()):
        left = place * WIDTH / 3 + LEFT
        ax = sheet.panel(left, left + SIDE, BELOW, BELOW + SIDE)
        for through_zero in (ax.axhline, ax.axvline):
            through_zero(0, color=SURFACE, linewidth=0.8)
        scatter(ax, *values.T).set_markersize(4)
        # The first two share their limits, so that the shift is seen as a shift.
        reach = np.abs(values if stage == "divided" else [raw, raw - mu]).max()
        limits = padded(-reach, reach)
        ax.set(xlim=limits, ylim=limits)
        xlabel, ylabel = (
            worded("z_score_of", name=names.drawn_quantity(j))
            if stage == "divided"
            else names.drawn_feature(j)
            for j in pair
        )
        dress(ax, xlabel, ylabel, worded(stage))
    sheet.heading(note)
    plt.show()
