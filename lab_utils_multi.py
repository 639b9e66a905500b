"""The helper for the lab on learning rates and feature scaling.

Data        load_house_data, load_table, HOUSES_CSV
The model   compute_cost, compute_gradient
Descent     run_gradient_descent takes the steps; cost_surface forecasts them
Scaling     max_scale_features, mean_normalize_features, zscore_normalize_features,
            unscale_weights, compare_scalers
Figures     plot_features, plot_fit, plot_fits, plot_cost_i_w, plot_convergence,
            plot_bowls, plot_scaling, norm_plot, plt_equal_scale
Explorers   explore_one_weight, explore_learning_rate, explore_training, explore_scaling,
            explore_prediction
Exercises   check, solution
Language    set_language

In a notebook, `name?` shows how to call one and `name??` shows its code.
The maths is in gdlab/maths.
"""

from gdlab.exercises.feedback import check, solution
from gdlab.inputs.houses import HOUSES_CSV, load_house_data
from gdlab.maths.model import compute_cost, compute_gradient
from gdlab.maths.scaling import (
    max_scale_features,
    mean_normalize_features,
    unscale_weights,
    zscore_normalize_features,
)
from gdlab.maths.surface import cost_surface
from gdlab.plots.bowl import plot_cost_i_w
from gdlab.plots.contours import plt_equal_scale
from gdlab.plots.convergence import plot_convergence
from gdlab.plots.features import norm_plot, plot_features
from gdlab.plots.fit import plot_fit, plot_fits
from gdlab.plots.own_bowls import plot_bowls
from gdlab.plots.stages import plot_scaling
from gdlab.runs.comparison import compare_scalers
from gdlab.runs.run import run_gradient_descent
from gdlab.tables.load import load_table
from gdlab.widgets.learning_rate import explore_learning_rate
from gdlab.widgets.one_weight import explore_one_weight
from gdlab.widgets.prediction import explore_prediction
from gdlab.widgets.scaling import explore_scaling
from gdlab.widgets.training import explore_training
from gdlab.wording.language import set_language

__all__ = [
    "HOUSES_CSV",
    "check",
    "compare_scalers",
    "compute_cost",
    "compute_gradient",
    "cost_surface",
    "explore_learning_rate",
    "explore_one_weight",
    "explore_prediction",
    "explore_scaling",
    "explore_training",
    "load_house_data",
    "load_table",
    "max_scale_features",
    "mean_normalize_features",
    "norm_plot",
    "plot_bowls",
    "plot_convergence",
    "plot_cost_i_w",
    "plot_features",
    "plot_fit",
    "plot_fits",
    "plot_scaling",
    "plt_equal_scale",
    "run_gradient_descent",
    "set_language",
    "solution",
    "unscale_weights",
    "zscore_normalize_features",
]
