"""A progress bar that appears only once a job has lasted a second."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

DELAY = 1.0
SHAPE = "{percentage:3.0f}% |{bar:30}| {n:,} / {total:,}"


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with the amount done so far."""
    # A notebook would show stderr in red, like an error.
    with tqdm(total=total, delay=DELAY, leave=False, file=sys.stdout, bar_format=SHAPE) as bar:
        yield lambda done: bar.update(done - bar.n)
