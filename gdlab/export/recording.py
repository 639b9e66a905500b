"""Run a notebook, and record what each of its real explorers shows at every setting."""

import copy
import itertools
import json
import subprocess
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from gdlab.inputs.resources import PACKAGE
from gdlab.widgets.explorer import Explorer

RECORDING = "text/x-gdlab-recording"
KNOB_FIELDS = ("label", "kind", "choices", "start", "presets", "zones", "plays")
PRELUDE = f"""import sys
sys.path.insert(0, {str(PACKAGE.parent)!r})
from {__name__} import record_in_place_of_showing
record_in_place_of_showing()"""

Recording = dict[str, Any]


def record_explorers(notebook: NotebookNode, folder: Path) -> dict[str, Recording]:
    """The recordings, by the id of their cell."""
    run = copy.deepcopy(notebook)
    run.cells.insert(0, new_code_cell(PRELUDE))
    # With no folders to search, the kernel is this Python, whatever others the user has.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(run, manager, store_widget_state=False)
    client.execute(cwd=folder, stderr=subprocess.DEVNULL, cleanup_kc=True)
    return {
        cell.id: json.loads(output.data[RECORDING])
        for cell in run.cells
        for output in cell.get("outputs", [])
        if RECORDING in output.get("data", {})
    }


def record_in_place_of_showing() -> None:
    """This runs in the kernel."""
    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(
        Explorer, lambda explorer: display({RECORDING: json.dumps(record(explorer))}, raw=True)
    )


def record(explorer: Explorer) -> Recording:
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
