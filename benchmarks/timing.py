"""What the benchmarks share."""

import statistics
import time

import numpy as np


def median_ms(*calls, repeats=7):
    """The median time of each call. They take turns, so that noise hits them alike."""
    times = [[] for _ in calls]
    for _ in range(repeats):
        for call, record in zip(calls, times, strict=True):
            start = time.perf_counter()
            call()
            record.append(1000 * (time.perf_counter() - start))
    return [statistics.median(record) for record in times]


def made_up_data(rows, features):
    """Correlated features of very different sizes, and a noisy linear target."""
    random = np.random.default_rng(rows + features)
    base = random.normal(size=(rows, features)) + random.normal(size=(rows, 1)) + 3
    y = base @ random.normal(size=features) + random.normal(size=rows)
    return base * 10 ** random.uniform(-1, 3, features), y
