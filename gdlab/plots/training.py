"""A model learning: how well it predicts, and how far each parameter has come."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from gdlab.inputs.arrays import Array
from gdlab.maths.training import EVERY_STEP, LAST_STEP, REAL_STEPS, Training
from gdlab.plots.fit import fit_view, typical_miss
from gdlab.plots.lettering import as_typed, worded
from gdlab.plots.marks import Caption
from gdlab.plots.names import Names
from gdlab.plots.progress import ProgressView, bars_panel, with_bars
from gdlab.plots.sheet import BELOW, HALF, LEFT, LINE, RIGHT, WIDTH, Sheet, live_sheet
from gdlab.plots.style import INK, TEXT_SIZE
from gdlab.wording.formatting import number

ALONE_HEIGHT = 340
RACE_HEIGHT = 390  # without its bars
BAR_ROOM = 18
INDENT = 20
SWING_ROOM = 0.15  # of the target's range; more would squash the data flat


class TrainingView:
    """One run across the sheet, or two that race with a half each."""

    def __init__(self, runs: dict[str, Training], X: Array, y: Array, names: Names) -> None:
        """`runs` is keyed by title. `X` and `y` are the rows that the runs predict."""
        self._names, is_race = names, len(runs) > 1
        shown = with_bars(next(iter(runs.values())).surface)
        height = RACE_HEIGHT + BAR_ROOM * len(shown) if is_race else ALONE_HEIGHT
        self.sheet = sheet = live_sheet(height)
        covering = _covering(list(runs.values()), y)
        self.lanes, self.moving = [], list[Artist]()
        for lane, (title, run) in enumerate(runs.items()):
            above, below = _stacked(sheet, lane * HALF) if is_race else _side_by_side(sheet)
            fit = fit_view(above, X, y, covering, names)
            progress = ProgressView(below, names, shown)
            caption = Caption(above, indent=INDENT - LEFT)
            self.lanes.append((run, fit, progress, caption))
            self.moving += [*fit.moving, progress.bars, caption]
            title = worded(title, alpha=number(run.alpha, 3))
            spot = (lane * HALF + INDENT) / WIDTH, 1 - 18 / sheet.height
            sheet.text(*spot, title, size=TEXT_SIZE, color=INK, **as_typed(title))
            under_fit = (lane + 0.55) / 2, (above.bbox.y0 - BELOW - LINE + 4) / sheet.height
            sheet.key(fit.key, loc="lower center", bbox_to_anchor=under_fit, ncols=2)

    def show(self, step: float) -> None:
        for run, fit, progress, caption in self.lanes:
            surface, parameters = run.surface, run.parameters(step)
            fit.show(run.predictions(step))
            progress.show(surface, parameters)
            miss = self._names.amount(typical_miss(float(surface.cost_at(parameters))))
            words = "at_step" if step <= REAL_STEPS else "at_forecast"
            caption.text = worded(words, step=number(step), miss=miss)


def _covering(runs: list[Training], y: Array) -> Array:
    """The final predictions, and some room for the first swings."""
    early = [run.predictions(step) for run in runs for step in range(EVERY_STEP)]
    room = SWING_ROOM * np.ptp(y)
    swings = np.clip(early, y.min() - room, y.max() + room)
    return np.append(swings, [run.predictions(LAST_STEP) for run in runs])


def _side_by_side(sheet: Sheet) -> tuple[Axes, Axes]:
    top = sheet.height - 2 * LINE + 4
    return sheet.panel(LEFT, HALF - RIGHT, BELOW + LINE, top), bars_panel(sheet, HALF, top)


def _stacked(sheet: Sheet, left: float) -> tuple[Axes, Axes]:
    top = sheet.height - 2 * LINE + 4
    bars_top = BELOW + sheet.height - RACE_HEIGHT
    fit = sheet.panel(left + LEFT, left + HALF - RIGHT, bars_top + BELOW + LINE, top)
    return fit, bars_panel(sheet, left, bars_top)
