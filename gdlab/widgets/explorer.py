"""What the explorers share: the page layout, a still picture, and a tidy end."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display

from gdlab.widgets.controls import classed
from gdlab.widgets.knob import Knob
from gdlab.widgets.scene import Scene
from gdlab.wording.language import say

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
CSS, LAYOUT, SCRIPT = (
    Path(__file__).with_name(name).read_text(encoding="utf-8")
    for name in ("explorer.css", "layout.css", "dial.js")
)
# In a notebook reopened with a new kernel, the sentence stands in for "model not found".
ASLEEP = (
    '<div class="gdlab-asleep" style="font-size:13px;opacity:0.7">{words}<style>'
    ".jp-OutputArea-child:has(+ * .gdlab-asleep) > .jupyter-widgets {{display:none}}</style></div>"
)

# For each cell, its latest run and the explorers which that made.
_made_by: dict[str, tuple[str, list["Explorer"]]] = {}


class Explorer(widgets.VBox):
    """Controls, a picture and some words. A move changes one widget, so nothing flickers."""

    def __init__(self, rows: Sequence[widgets.Widget], scene: Scene, css: str = "") -> None:
        self.scene, self.frame = scene, ("", "", "")
        self.unseen: list[widgets.Widget] = []  # closed along with the children
        self._still, self._moving = widgets.Image(format="svg+xml"), widgets.HTML()
        stage = classed(widgets.GridBox([self._still, self._moving]), "stage")
        style = widgets.HTML(f'<style onload="{escape(SCRIPT)}">{CSS}{LAYOUT}{css}</style>')
        # Without tex2jax_ignore, the classic notebook would typeset a name such as $x_1$.
        classes = ["gdlab-explorer", "tex2jax_ignore"]
        super().__init__([*rows, stage, classed(style, "hidden")], _dom_classes=classes)
        _close_earlier_runs(self)

    def present(self, words: str) -> None:
        """`words` is HTML: escape any of the user's text in it."""
        still, moving = self.scene.still_svg, self.scene.moving_svg()
        if still is not self.frame[0]:
            self._still.value = still.encode()
        self._moving.value = f'{moving}<div class="gdlab-words">{words}</div>'
        self.frame = still, moving, words

    def knobs(self) -> list[Knob]:
        """The controls that carry the lesson, for a page that has no kernel."""
        raise NotImplementedError

    def close(self) -> None:
        """ipywidgets keeps every open widget, and through its callbacks the whole figure."""
        super().close()
        if hasattr(self, "scene"):
            for part in [*_parts(*self.children, *self.unseen), self.layout]:
                part.close()
            # The notebook's Out may keep the explorer itself for good, so empty it.
            self.__dict__ = {}
            self.setup_instance()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def still_picture(self) -> dict[str, str]:
        return self.scene.sheet.picture()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {WIDGET_VIEW: view, **self.still_picture(), "text/plain": repr(self)}

    def _ipython_display_(self) -> None:
        if self.comm:
            display(self._repr_mimebundle_(), raw=True)
        words = say("explorer.asleep")
        display({"text/html": ASLEEP.format(words=words), "text/plain": words}, raw=True)


def _parts(*roots: widgets.Widget) -> Iterator[widgets.Widget]:
    for root in roots:
        yield root
        yield from _parts(*getattr(root, "children", ()))
        yield from (getattr(root, name) for name in ("layout", "style") if root.has_trait(name))


def _close_earlier_runs(explorer: Explorer) -> None:
    """Running a cell again erases its explorers from the page, but not from the kernel."""
    request = getattr(get_ipython(), "parent_header", {})
    if cell := request.get("metadata", {}).get("cellId"):
        run, made = _made_by.get(cell, ("", []))
        if run != request["header"]["msg_id"]:
            while made:
                made.pop().close()
        _made_by[cell] = request["header"]["msg_id"], [*made, explorer]
