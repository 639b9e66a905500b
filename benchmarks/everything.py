"""Every public function and every control, on inputs of five shapes.

python -m benchmarks.everything
"""

import contextlib
import io
import itertools
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import lab_utils_multi as lab
from benchmarks.timing import made_up_data, median_ms
from gdlab.inputs.resources import bundled
from gdlab.plots.sheet import Sheet
from tests.controls import controls, nudge

SHAPES = [(20, 1), (20_000, 8), (1_000_000, 4), (2_000, 200)]
EXPLORERS = {
    "explore_one_weight": lambda X, y: lab.explore_one_weight(X[:, 0], y),
    "explore_learning_rate": lab.explore_learning_rate,
    "explore_training": lab.explore_training,
    "explore_training, race": partial(lab.explore_training, race=True),
    "explore_scaling": lab.explore_scaling,
    "explore_prediction": lab.explore_prediction,
}


def render():
    """What a notebook does on plt.show()."""
    if isinstance(figure := plt.gcf(), Sheet):
        figure.picture()
    else:
        figure.savefig(io.BytesIO(), format="png", bbox_inches="tight")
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
        "compare_scalers": (X, y),
        "plot_fit": (X, y, w, b),
        "plot_fits": (X, y, {"run": (w, b), "none": (0 * w, b)}),
        "plot_bowls": (X, y),
        "plot_scaling": (np.c_[X, y] if X.shape[1] == 1 else X,),
        "plot_cost_i_w": (X, y, hist),
        "plot_convergence": ({"run": hist},),
        "plt_equal_scale": (X, X_norm, y),
    }.items():
        yield name, lambda name=name, given=given: getattr(lab, name)(*given)
    yield "norm_plot", lambda: (lab.norm_plot(plt.subplots()[1], X[:, 0]), render())
    for name, explore in EXPLORERS.items():
        yield name, lambda explore=explore: explore(X, y)._repr_mimebundle_()
        # Buttons and menus take turns, so that each press draws something new.
        explorer = explore(X, y)
        shown = sorted(controls(explorer), key=kind_of)
        for kind, group in itertools.groupby(shown, kind_of):
            turns = itertools.cycle([*group])
            yield f"{name}: {kind}", lambda turns=turns, on=explorer: nudge(on, next(turns))


def kind_of(control):
    return type(control).__name__


def commands(folder):
    """Each as a whole process, from the start of Python."""
    gdlab = [sys.executable, "-m", "gdlab"]
    for student in range(300):
        shutil.copytree(bundled("notebooks") / "zh", folder / "class" / str(student))
    for name, arguments in {
        "gdlab --no-launch": [folder / "copies", "--no-launch"],
        "gdlab --export": ["--export", folder / "pages"],
        "gdlab --marks, 600 notebooks": ["--marks", folder / "class"],
    }.items():
        yield name, partial(subprocess.run, gdlab + arguments, check=True, capture_output=True)


def main():
    plt.switch_backend("agg")
    plt.show = render
    rows = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        for X, y in [lab.load_house_data(), *(made_up_data(*shape) for shape in SHAPES)]:
            for name, call in calls(X, y, Path(folder) / "table.csv"):
                rows.setdefault(name, []).extend(median_ms(call, repeats=15 if ":" in name else 5))
    print(f"{'median ms':44}", *(f"{str(shape):>13}" for shape in ["houses", *SHAPES]))
    for name, times in rows.items():
        print(f"{name:44}", *(f"{time:13.1f}" for time in times))
    others = {
        "load_house_data": lab.load_house_data,
        "solution": lambda: lab.solution("cost"),
        "check, a right descent": lambda: lab.check("descent", right_descent),
        "check, a wrong descent": lambda: lab.check("descent", wrong_descent),
        "check, α": lambda: lab.check("alpha", 5e-5),
    }
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        others |= commands(Path(folder))
        times = median_ms(*others.values(), repeats=3)
    for name, time in zip(others, times, strict=True):
        print(f"{name:44} {time:13.1f}")


def right_descent(X, y, iterations, alpha):
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(iterations):
        dj_db, dj_dw = lab.compute_gradient(X, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
    return w, b


def wrong_descent(X, y, iterations, alpha):
    """With no cause that check can find."""
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(iterations):
        dj_db, dj_dw = lab.compute_gradient(X, y, w, b)
        w, b = w - alpha * np.tanh(dj_dw), b - alpha * np.tanh(dj_db)
    return w, b


if __name__ == "__main__":
    main()
