"""What the explorers share: the page layout, and a still picture for exports."""

import base64
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets
from traitlets import CFloat

from gdlab.widgets.scene import WIDTH, Scene

STYLE = """<style>
.gdlab-stage > * { grid-area: 1 / 1; margin: 0; align-self: start; min-width: 0 }
.gdlab-stage > img, .gdlab-stage svg { width: 100%; height: auto; display: block }
.gdlab-stage > .widget-html { will-change: transform; width: 100% }
/* After a kernel restart, JupyterLab's broken-link icons would push the layers apart. */
.gdlab-stage::before, .gdlab-stage > ::before { display: none }
.gdlab-stage .widget-html-content { min-width: 0 }
.gdlab-words { min-height: 4.2em; padding-top: 4px; line-height: 1.4; font-size: 15px;
  color: var(--jp-content-font-color1) }
.gdlab-words table { border-collapse: collapse; font-variant-numeric: tabular-nums;
  table-layout: fixed; width: 100%; font-size: 14px }
.gdlab-words td { padding: 0 6px; text-align: right; white-space: nowrap }
.gdlab-words td:first-child { width: 34%; overflow: hidden; text-overflow: ellipsis }
</style>"""


class Explorer(widgets.VBox):
    """Controls, a picture and some words. A move changes one widget, so nothing flickers."""

    def __init__(self, rows: Sequence[widgets.Widget]) -> None:
        self._still = widgets.Image(format="svg+xml")
        self._moving = widgets.HTML()
        self._scene: Scene | None = None
        stage = widgets.GridBox([self._still, self._moving], layout={"overflow": "hidden"})
        stage.add_class("gdlab-stage")
        style = widgets.HTML(STYLE, layout={"display": "none"})
        super().__init__([*rows, stage, style], layout={"max_width": f"{WIDTH}px"})

    def present(self, scene: Scene, words: str) -> None:
        """`words` is HTML: escape any of the user's text in it."""
        if scene is not self._scene:  # or the widget would compare every byte on every move
            self._scene, self._still.value = scene, scene.still_svg
        self._moving.value = f'{scene.moving_svg()}<div class="gdlab-words">{words}</div>'

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell in JupyterLab to use its controls>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        assert self._scene, "an explorer presents a scene as it is built"
        picture = base64.b64encode(self._scene.png()).decode()
        return {**super()._repr_mimebundle_(**options), "image/png": picture}


def unechoed() -> CFloat[float, Any]:
    """A slider's value that is not echoed to the browser, so the picture is sent first."""
    return CFloat(1.0).tag(sync=True, echo_update=False)


def row(*controls: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(controls, layout={"flex_flow": "row wrap", "align_items": "center"})


def button(label: str, action: Callable[[], None]) -> widgets.Button:
    control = widgets.Button(description=label, layout={"width": "auto"})
    control.on_click(lambda _: action())
    return control


def labelled(description: str, **layout: str) -> dict[str, Any]:
    """The options for a control whose label takes just the room it needs."""
    return {"description": description, "style": {"description_width": "initial"}, "layout": layout}
