"""No valid table makes a report, a figure or an explorer fail, or draws a misleading axis."""

import re
from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
import pytest

import lab_utils_multi as lab
from gdlab.widgets.controls import Slider
from gdlab.widgets.dial import DialBox
from tests.controls import act, controls, moving_layer, nudge
from tests.strategies import wild_table
from tests.test_explorers import EXPLORERS


def check_values(axis):
    """Each label is the number of its tick, less any origin that the axis names."""
    ticks = axis.get_ticklocs()
    values = [float(label.get_text().replace(",", "")) for label in axis.get_ticklabels()]
    origin = ticks[0] if re.search(r" [−+] [\d.,e-]+$", axis.get_label_text()) else 0
    assert values == pytest.approx(ticks - origin, rel=1e-3, abs=np.diff(ticks).min() / 50)


def check_axes(figure):
    figure.draw_without_rendering()
    for ax in figure.axes:
        assert np.isfinite(ax.axis()).all()
        for axis in (ax.xaxis, ax.yaxis):
            labels = axis.get_ticklabels()
            if labels and not {"b", "100%"} & {label.get_text() for label in labels}:
                check_values(axis)
                assert len({label.get_text() for label in labels}) == len(labels) >= 3
                boxes = [label.get_window_extent().padded(-1) for label in labels]
                assert not any(one.overlaps(other) for one, other in pairwise(boxes))


def draw_everything(X, y):
    limit = lab.cost_surface(X, y).alpha_limit
    lab.compare_scalers(X, y)
    lab.plot_features(X, y)
    lab.plot_bowls(X, y)
    lab.plt_equal_scale(X, lab.zscore_normalize_features(X)[0], y)
    if np.shape(X)[1] > 1:
        lab.plot_scaling(X)
    runs = {share: lab.run_gradient_descent(X, y, 10, share * limit) for share in (0.97, 1e4)}
    for _, _, hist in runs.values():
        lab.plot_cost_i_w(X, y, hist)
    lab.plot_fit(X, y, *runs[0.97][:2])
    for forecast_to in (None, 1e12):
        lab.plot_convergence({share: run[2] for share, run in runs.items()}, forecast_to)


def work_everything(explorer):
    for control in controls(explorer)[::-1]:
        nudge(explorer, control)
        typed = ["1e-300", "1e100", "1"] if isinstance(control, DialBox) else []
        for value in [control.first, control.last] if isinstance(control, Slider) else typed:
            act(explorer, control, value)
            assert not re.search(r"\bnan\b|\binf\b", moving_layer(explorer))


def test_the_best_parameters_give_the_minimum_cost():
    for X, y in map(wild_table, range(300)):
        lab.compare_scalers(X, y)
        surface = lab.cost_surface(X, y)
        cost = lab.compute_cost(X, y, surface.w, surface.b)
        assert cost == pytest.approx(surface.min_cost, rel=1e-4, abs=1e-10 * surface.start_cost)


DEGENERATE = [([[5, 1, 1, 0], [5, 2, 2, 0], [5, 4, 4, 0]], [3, 3, 3]), ([[0], [0]], [0, 0])]


@pytest.mark.parametrize("table", [*map(wild_table, range(12)), *DEGENERATE])
def test_every_figure_and_explorer_copes(table):
    draw_everything(*table)
    for number in plt.get_fignums():
        check_axes(plt.figure(number))
    plt.close("all")
    for explore in EXPLORERS if np.asarray(table[0])[:, 0].any() else EXPLORERS[1:]:
        explorer = explore(*table)
        check_axes(explorer.scene.sheet)
        work_everything(explorer)
        explorer.close()
