"""Every public function and every control, on inputs of five shapes.

python -m benchmarks.everything
"""

import contextlib
import io
import itertools
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import lab_utils_multi as lab
from benchmarks.timing import made_up_data, median_ms
from gdlab.exercises.solutions import my_descent
from tests.controls import controls, nudge

SHAPES = [(20, 1), (20_000, 8), (1_000_000, 4), (2_000, 200)]


def render():
    """What a notebook does on plt.show()."""
    plt.savefig(io.BytesIO(), format="png", bbox_inches="tight")
    plt.close()


def calls(X, y, path):
    X_norm, mu, sigma = lab.zscore_normalize_features(X)
    w, b, hist = lab.run_gradient_descent(X, y)
    np.savetxt(path, np.column_stack([X, y]), "%.6g", ",")
    yield "load_table", lambda: lab.load_table(path)
    for name, given in {
        "compute_cost": (X, y, w, b),
        "compute_gradient": (X, y, w, b),
        "run_gradient_descent": (X, y),
        "cost_surface": (X, y),
        "max_scale_features": (X,),
        "mean_normalize_features": (X,),
        "zscore_normalize_features": (X,),
        "unscale_weights": (w, b, mu, sigma),
        "plot_features": (X, y),
        "plot_cost_i_w": (X, y, hist),
        "plot_convergence": ({"run": hist}, 1e9),
        "plt_equal_scale": (X, X_norm, y),
    }.items():
        yield name, lambda name=name, given=given: getattr(lab, name)(*given)
    yield "norm_plot", lambda: (lab.norm_plot(plt.subplots()[1], X[:, 0]), render())
    for explore in (lab.explore_learning_rate, lab.explore_scaling, lab.explore_prediction):
        yield explore.__name__, lambda explore=explore: explore(X, y)._repr_mimebundle_()
        for kind, group in itertools.groupby(controls(explore(X, y)), type):
            turns = itertools.cycle(group)
            label = kind.__name__
            yield f"{explore.__name__}: {label}", lambda turns=turns: nudge(next(turns))


def main():
    plt.switch_backend("agg")
    plt.show = render
    rows = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(None):
        for X, y in [lab.load_house_data(), *(made_up_data(*shape) for shape in SHAPES)]:
            for name, call in calls(X, y, Path(folder) / "table.csv"):
                if ":" in name:  # a control's first move may have to draw new axes
                    rows.setdefault(f"{name}, first", []).extend(median_ms(call, repeats=1))
                rows.setdefault(name, []).extend(median_ms(call, repeats=9 if ":" in name else 5))
    print(f"{'median ms':44}", *(f"{str(shape):>13}" for shape in ["houses", *SHAPES]))
    for name, times in rows.items():
        print(f"{name:44}", *(f"{time:13.1f}" for time in times))
    others = {
        "load_house_data": lab.load_house_data,
        "check": lambda: lab.check("descent", my_descent),
        "check alpha": lambda: lab.check("alpha", 5e-5),
        "solution": lambda: lab.solution("cost"),
    }
    for name, time in zip(others, median_ms(*others.values()), strict=True):
        print(f"{name:44} {time:13.1f}")


if __name__ == "__main__":
    main()
