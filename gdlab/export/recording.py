"""The export's part in the kernel: it records what each explorer shows at every setting."""

import itertools
import json
from typing import Any

from IPython.display import display

from gdlab.exercises.feedback import SOLUTIONS, solution
from gdlab.export import RECORDING
from gdlab.plots.lettering import cjk_font
from gdlab.widgets.explorer import Explorer
from gdlab.wording.language import current_language

KNOB_FIELDS = ("label", "kind", "choices", "start", "presets", "zones", "plays", "steps")


def load_ipython_extension(shell: Any) -> None:
    cjk_font()  # now, or its notice that there is none would be printed on the page
    shell.display_formatter.ipython_display_formatter.for_type(
        Explorer, lambda explorer: display({RECORDING: json.dumps(record(explorer))}, raw=True)
    )


def report() -> None:
    """What else the page needs to know, once the lesson has run."""
    facts = {
        "language": current_language(),
        "solutions": {name: solution(name) for name in SOLUTIONS},
        "has_chinese_font": bool(cjk_font()),
    }
    display({"text/plain": json.dumps(facts)}, raw=True)


def record(explorer: Explorer) -> dict[str, Any]:
    """A frame is three places in `pieces`: its still layer, its moving layer and its words."""
    knobs = explorer.knobs()
    pieces: dict[str, int] = {}
    frames = {}
    before = (-1,) * len(knobs)
    for setting in itertools.product(*(range(len(knob.choices)) for knob in knobs)):
        for knob, old, new in zip(knobs, before, setting, strict=True):
            if new != old:  # choosing a scaler again would draw a new still layer
                knob.choose(new)
        before = setting
        places = [pieces.setdefault(piece, len(pieces)) for piece in explorer.frame]
        frames[",".join(map(str, setting))] = places
    described = [{field: getattr(knob, field) for field in KNOB_FIELDS} for knob in knobs]
    return {"knobs": described, "pieces": list(pieces), "frames": frames}
