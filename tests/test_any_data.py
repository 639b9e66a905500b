"""No valid table makes a report, a figure or an explorer fail, or draws a misleading axis."""

import re
from itertools import pairwise

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import pytest

import lab_utils_multi as lab
from tests.controls import controls, moving_layer, nudge
from tests.strategies import wild_table
from tests.test_explorers import EXPLORERS


def check_axes(figure):
    figure.draw_without_rendering()
    for ax in figure.axes:
        assert np.isfinite(ax.axis()).all()
        for axis in (ax.xaxis, ax.yaxis):
            labels = axis.get_ticklabels()
            if labels and not {"b", "b*", "100%"} & {label.get_text() for label in labels}:
                assert len({label.get_text() for label in labels}) == len(labels) >= 3
                boxes = [label.get_window_extent().padded(-1) for label in labels]
                assert not any(one.overlaps(other) for one, other in pairwise(boxes))


def draw_everything(X, y):
    limit = lab.cost_surface(X, y).alpha_limit
    lab.compare_scalers(X, y)
    lab.plot_features(X, y)
    lab.plt_equal_scale(X, lab.zscore_normalize_features(X)[0], y)
    if np.shape(X)[1] > 1:
        lab.plot_scaling(X)
    runs = {share: lab.run_gradient_descent(X, y, 10, share * limit) for share in (0.97, 1e4)}
    for _, _, hist in runs.values():
        lab.plot_cost_i_w(X, y, hist)
    lab.plot_fit(X, y, *runs[0.97][:2])
    lab.plot_convergence({share: run[2] for share, run in runs.items()}, 1e12)


def work_everything(explorer):
    for control in controls(explorer)[::-1]:
        nudge(control)
        typed = ["1e-300", "1e100", "1"] if isinstance(control, widgets.Text) else []
        for value in [control.min, control.max] if hasattr(control, "min") else typed:
            control.value = value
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
    for explore in EXPLORERS:
        explorer = explore(*table)
        check_axes(explorer.scene.sheet)
        work_everything(explorer)
        explorer.close()
