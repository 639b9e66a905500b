"""A model learning: its predictions on the data, and how far each parameter has come."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from gdlab.inputs.arrays import Array
from gdlab.maths.training import EVERY_STEP, LAST_STEP, REAL_STEPS, Training
from gdlab.plots.fit import FitView, typical_miss
from gdlab.plots.lettering import as_typed, worded
from gdlab.plots.marks import Bars, Caption
from gdlab.plots.names import Names
from gdlab.plots.progress import NAME_ROOM, ProgressView
from gdlab.plots.sheet import BELOW, HALF, LEFT, LINE, RIGHT, WIDTH, Sheet
from gdlab.plots.style import INK, TEXT_SIZE
from gdlab.wording.formatting import number

ALONE_HEIGHT = 320
RACE_HEIGHT = 334  # without its bars
BAR_ROOM, MOST_BARS_HEIGHT = 19, 220
INDENT = 20


def sheet_height(parameters: int, race: bool) -> float:
    return RACE_HEIGHT + min(BAR_ROOM * parameters, MOST_BARS_HEIGHT) if race else ALONE_HEIGHT


class TrainingView:
    """One run across the sheet, or two that race with a half each."""

    def __init__(
        self, sheet: Sheet, runs: dict[str, Training], x: Array, y: Array, xlabel: str, names: Names
    ) -> None:
        """`runs` is keyed by title. `x` and `y` place the rows that the runs predict."""
        self._names = names
        early = [run.predictions(step) for run in runs.values() for step in range(EVERY_STEP)]
        # Room for the first swings, but not so much that the data is squashed flat.
        swings = np.clip(early, y.min() - np.ptp(y), y.max() + np.ptp(y))
        covering = np.append(swings, [run.predictions(LAST_STEP) for run in runs.values()])
        self.lanes, self.moving = [], list[Artist]()
        for lane, (title, run) in enumerate(runs.items()):
            above, below = _panels(sheet, lane if len(runs) > 1 else None)
            fit = FitView(above, x, y, covering, xlabel, names)
            progress = ProgressView(below, names, run.near_zero)
            caption = Caption(above, indent=INDENT - LEFT)
            self.lanes.append((run, fit, progress, caption))
            self.moving += [fit.predicted, progress.bars, caption]
            title = worded(title, alpha=number(run.alpha))
            spot = (lane * HALF + INDENT) / WIDTH, 1 - 18 / sheet.height
            sheet.text(*spot, title, size=TEXT_SIZE, color=INK, **as_typed(title))
            corner = ((lane + 1) * HALF - RIGHT) / WIDTH, 1 - 3 / sheet.height
            sheet.key(fit.key, loc="upper right", bbox_to_anchor=corner, ncols=2)

    def show(self, step: float) -> None:
        for run, fit, progress, caption in self.lanes:
            surface, parameters = run.surface, run.parameters(step)
            fit.show(run.predictions(step))
            progress.show(surface.progress(parameters, surface.best))
            miss = self._names.amount(typical_miss(float(surface.cost_at(parameters))))
            words = "at_step" if step <= REAL_STEPS else "at_forecast"
            caption.text = worded(words, step=number(step), miss=miss)


def _panels(sheet: Sheet, lane: int | None) -> tuple[Axes, Axes]:
    """For the fit and for the bars: side by side for one run, and stacked in a race."""
    top = sheet.height - 2 * LINE + 4
    fit_left, bars_left, fit_bottom, bars_top = 0, HALF, float(BELOW), top
    if lane is not None:
        fit_left = bars_left = lane * HALF
        bars_top = BELOW + sheet.height - RACE_HEIGHT
        fit_bottom = bars_top + BELOW + 6
    return (
        sheet.panel(fit_left + LEFT, fit_left + HALF - RIGHT, fit_bottom, top),
        sheet.panel(bars_left + NAME_ROOM, bars_left + HALF - RIGHT - Bars.LABELS, BELOW, bars_top),
    )
