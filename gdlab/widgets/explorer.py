"""What the explorers share: their link to the browser, a still picture, and a tidy end."""

from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython import get_ipython
from IPython.display import display
from ipywidgets import Widget
from traitlets import Dict, List, Unicode

from gdlab.widgets.controls import Element, Slider, group
from gdlab.widgets.knob import Knob
from gdlab.widgets.scene import Scene
from gdlab.wording.language import InputError, say

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
CSS, LAYOUT, SCRIPT = (
    Path(__file__).with_name(name).read_text(encoding="utf-8")
    for name in ("explorer.css", "layout.css", "explorer.js")
)
# In a notebook reopened with a new kernel, the sentence stands in for "model not found".
ASLEEP = (
    '<div class="gdlab-asleep" style="font-size:13px;opacity:0.7">{words}<style>'
    ".jp-OutputArea-child:has(+ * .gdlab-asleep) > .jupyter-widgets {{display:none}}</style></div>"
)

Action = tuple[int, int, Any]  # its number, the id of its element, and the value

# For each cell, its latest run and the explorers which that made.
_made_by: dict[str, tuple[str, list["Explorer"]]] = {}


class Explorer(AnyWidget):
    """Controls, a picture and some words. explorer.js is its other half."""

    _esm = Unicode(SCRIPT).tag(sync=True)
    _css = Unicode(CSS + LAYOUT).tag(sync=True)
    page = Dict().tag(sync=True)
    still = Unicode().tag(sync=True)
    answer = Dict().tag(sync=True)
    actions: Any = List().tag(sync=True)  # only the browser's copy is used

    def __init__(self, rows: Sequence[Element], scene: Scene) -> None:
        self.scene, self._handled = scene, 0
        stage = group("stage", Element("img", alt=""), Element("div"))
        # Without tex2jax_ignore, the classic notebook would typeset a name such as $x_1$.
        page = Element("div", *rows, stage, className="gdlab-explorer tex2jax_ignore")
        self.elements = {element.id: element for element in page.walk()}
        self._sliders = [part.widget for part in page.walk() if isinstance(part, Slider)]
        super().__init__(page=page.describe(), **self._state())
        _take_updates(self, lambda state: self.take(state["actions"]))
        for slider in self._sliders:
            _take_updates(slider, lambda state: None)  # its moves arrive among the actions
        _close_earlier_runs(self)

    def draw(self) -> str:
        """Bring the scene up to date, and give the words as HTML: escape a user's text."""
        raise NotImplementedError

    def knobs(self) -> list[Knob]:
        """The controls that carry the lesson, for a page that has no kernel."""
        raise NotImplementedError

    @property
    def frame(self) -> tuple[str, str, str]:
        """The still layer, the moving layer and the words."""
        words = self.draw()
        return self.scene.still_svg, self.scene.moving_svg(), words

    def take(self, actions: Sequence[Action]) -> None:
        """Carry out the new actions in order, then answer once."""
        complaint = ""
        for number, element, value in actions:
            if number > self._handled:
                self._handled = number
                complaint = _carry_out(self.elements[element], value)
        with self.hold_sync():
            for name, value in self._state(complaint).items():
                setattr(self, name, value)

    def _state(self, complaint: str = "") -> dict[str, Any]:
        still, moving, words = self.frame
        shown = [(element.id, element.shown()) for element in self.elements.values()]
        answer = {
            "handled": self._handled,
            "picture": f'{moving}<div class="gdlab-words">{complaint}{words}</div>',
            "shown": [[element, properties] for element, properties in shown if properties],
        }
        return {"still": still, "answer": answer}

    def close(self) -> None:
        """ipywidgets keeps every open widget, and through its callbacks the whole figure."""
        super().close()
        if hasattr(self, "_sliders"):
            for slider in self._sliders:
                for part in (slider, slider.layout, slider.style):
                    part.close()
            self.layout.close()
            # The notebook's Out may keep the explorer itself for good, so empty it.
            self.__dict__ = {}
            self.setup_instance()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def still_picture(self) -> dict[str, str]:
        self.draw()
        return self.scene.sheet.picture()

    def _repr_mimebundle_(self, **_: Any) -> Any:
        forms, metadata = super()._repr_mimebundle_() or ({}, {})
        return forms | self.still_picture(), metadata

    def _ipython_display_(self) -> None:
        if self.comm:
            forms, metadata = self._repr_mimebundle_()
            display(forms, metadata=metadata, raw=True)
        words = say("explorer.asleep")
        display({"text/html": ASLEEP.format(words=words), "text/plain": words}, raw=True)


def _carry_out(element: Element, value: Any) -> str:
    """Gives the complaint in HTML, if the value is refused."""
    try:
        element.act(value)
    except InputError as error:
        return f'<div class="gdlab-complaint">{escape(str(error))}</div>'
    return ""


def _take_updates(widget: Widget, handler: Callable[[dict[str, Any]], None]) -> None:
    """Hand the browser's updates straight to `handler`.

    On its usual route each one counts as the end of a cell, at which matplotlib shows and closes
    every open figure. Where widgets have a thread of their own, that figure may be half drawn.
    """
    usual_route = widget.comm.handle_msg

    def route(message: dict[str, Any]) -> None:
        data = message["content"]["data"]
        if data["method"] == "update":
            handler(data["state"])
        else:
            usual_route(message)

    widget.comm.handle_msg = route


def _close_earlier_runs(explorer: Explorer) -> None:
    """Running a cell again erases its explorers from the page, but not from the kernel."""
    request = getattr(get_ipython(), "parent_header", {})
    if cell := request.get("metadata", {}).get("cellId"):
        run, made = _made_by.get(cell, ("", []))
        if run != request["header"]["msg_id"]:
            while made:
                made.pop().close()
        _made_by[cell] = request["header"]["msg_id"], [*made, explorer]
