"""The α explorer's picture, made the usual ways. All use the lab's own fast maths."""

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from IPython import get_ipython

from gdlab.maths.descent import descend
from gdlab.plots.bowl import BowlView
from gdlab.plots.names import named_data
from gdlab.plots.sheet import new_sheet
from lab_utils_multi import (
    cost_surface,
    explore_learning_rate,
    explore_one_weight,
    explore_prediction,
    explore_scaling,
    explore_training,
    load_house_data,
)

__all__ = [
    "X",
    "alpha_in_bqplot",
    "alpha_in_interact",
    "alpha_in_ipympl",
    "bare",
    "explore_learning_rate",
    "explore_one_weight",
    "explore_prediction",
    "explore_scaling",
    "explore_training",
    "y",
]

X, y, NAMES = named_data(*load_house_data())
SURFACE = cost_surface(X, y)
TOP = 2.2 * SURFACE.start_cost


def _slider(on_move=None):
    slider = widgets.FloatLogSlider(1e-7, min=-8, max=-5.7, step=0.002, readout=False)
    if on_move:
        slider.observe(lambda change: on_move(change.new), "value")
        on_move(slider.value)
    return slider


def bare():
    label = widgets.HTML()
    slider = _slider(lambda alpha: setattr(label, "value", f'<span class="bare">{alpha}</span>'))
    return widgets.VBox([slider, label])


def _alpha_view(sheet):
    bowl = BowlView(sheet, SURFACE, NAMES, TOP)
    bowl.reach_step(10)
    return lambda alpha: bowl.show(descend(SURFACE, 10, alpha))


def alpha_in_interact():
    @widgets.interact(alpha=_slider())
    def draw(alpha):
        _alpha_view(new_sheet(340))(alpha)
        plt.show()


def alpha_in_ipympl():
    get_ipython().run_line_magic("matplotlib", "widget")
    with plt.ioff():
        figure = new_sheet(340)
    figure.set_dpi(72)
    show = _alpha_view(figure)
    slider = _slider(lambda alpha: (show(alpha), figure.canvas.draw_idle()))
    return widgets.VBox([slider, figure.canvas])


def alpha_in_bqplot():
    """Only the three curves: no arrows, step numbers or words."""
    import bqplot

    def panel(low, high, marks):
        scales = {
            "x": bqplot.LinearScale(min=low, max=high),
            "y": bqplot.LinearScale(min=0, max=TOP),
        }
        lines = [bqplot.Lines(scales=scales, marker=marker) for marker in marks]
        axes = [bqplot.Axis(scale=scales["x"]), bqplot.Axis(scale=scales["y"], side="left")]
        size = {"width": "440px", "height": "350px"}
        return bqplot.Figure(marks=lines, axes=axes, layout=size), lines

    left, (curve,) = panel(0, 10, ["circle"])
    right, (bowl, steps) = panel(-0.1, 0.3, [None, "circle"])
    across = np.linspace(-0.1, 0.3, 61)

    def show(alpha):
        hist = descend(SURFACE, 10, alpha)
        trials = np.tile(hist.parameters[-1], (len(across), 1))
        trials[:, 0] = across
        for line, x, heights in (
            (curve, hist.iteration, hist.cost),
            (steps, hist.w[:, 0], hist.cost),
            (bowl, across, SURFACE.cost_at(trials)),
        ):
            with line.hold_sync():
                line.x, line.y = x, heights

    return widgets.VBox([_slider(show), widgets.HBox([left, right])])
