"""A progress bar that appears only once a run has lasted a second."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

DELAY = 1.0
REFRESH = 0.2
CELLS = 30


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    due = time.monotonic() + DELAY
    line = ""

    def update(done: int) -> None:
        nonlocal due, line
        if time.monotonic() >= due:
            due = time.monotonic() + REFRESH
            line = f"[{'#' * (CELLS * done // total):.<{CELLS}}] {done:,} / {total:,}"
            print(f"\r{line}", end="", flush=True)

    try:
        yield update
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", flush=True)
