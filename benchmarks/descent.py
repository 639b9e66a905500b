"""Gradient descent against a plain NumPy loop, and forecasts against real runs.

python -m benchmarks.descent
"""

import contextlib
import io
import time
import tracemalloc
from functools import partial

import numpy as np

from benchmarks.timing import made_up_data, median_ms
from lab_utils_multi import (
    cost_surface,
    load_house_data,
    run_gradient_descent,
    zscore_normalize_features,
)

run = partial(run_gradient_descent, verbose=False)


def plain_loop(X, y, iterations, alpha):
    w, b, m, history = np.zeros(X.shape[1]), 0.0, len(y), []
    for _ in range(iterations):
        errors = X @ w + b - y
        history.append((errors @ errors / (2 * m), w, b))
        w, b = w - alpha / m * (errors @ X), b - alpha / m * errors.sum()
    return history


def main():
    houses = load_house_data()
    shapes = [(20, 1), (20_000, 8), (1_000_000, 4), (2_000, 200)]
    tables = {
        "raw houses": houses,
        "z-scored houses": (zscore_normalize_features(houses[0])[0], houses[1]),
    }
    tables |= {str(shape): made_up_data(*shape) for shape in shapes}
    for name, (X, y) in tables.items():
        given = X, y, 1000, cost_surface(X, y).alpha_limit / 2
        calls = [partial(call, *given) for call in (plain_loop, run_gradient_descent, run)]
        with contextlib.redirect_stdout(io.StringIO()):
            plain, reported, quiet = median_ms(*calls, repeats=3 if len(y) > 1e5 else 41)
        print(
            f"1,000 steps on {name}: loop {plain:.1f} ms, "
            f"lab {reported:.2f} ms ({plain / reported:.1f}x), quiet {plain / quiet:.1f}x"
        )

    surface = cost_surface(*houses)
    (real,) = median_ms(lambda: run(*houses, 100_000, 9e-7))
    steps, cost = median_ms(
        lambda: surface.steps_to_converge(9e-7), lambda: surface.cost_after(1e9, 9e-7), repeats=99
    )
    print(f"100,000 steps {real:.0f} ms")
    print(f"steps_to_converge {steps:.3f} ms, {real / steps:.0f}x")
    print(f"cost_after {cost:.3f} ms, {real / cost:.0f}x")

    needed, start = surface.steps_to_converge(9e-7), time.perf_counter()
    hist = run(*houses, needed, 9e-7)[2]
    print(
        f"{needed:,} real steps in {time.perf_counter() - start:.0f} s: cost {hist.cost[-1]:.7f}, "
        f"forecast {surface.cost_after(needed, 9e-7):.7f}, {len(hist.cost):,} rows kept"
    )
    for iterations in (10**5, 10**6):
        tracemalloc.start()
        run(*houses, iterations, 9e-7)
        print(
            f"{iterations:,} steps, peak memory {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB"
        )
        tracemalloc.stop()


if __name__ == "__main__":
    main()
