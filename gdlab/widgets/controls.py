"""Small controls, and how they sit together."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from traitlets import CInt, Unicode


class Slider(widgets.IntSlider):
    """Its value is not echoed to the browser, so the picture is the first thing sent."""

    value = CInt().tag(sync=True, echo_update=False)


class Play(widgets.Play):
    value = CInt().tag(sync=True, echo_update=False)


class Confirming(widgets.DOMWidget):
    """For a control that the kernel sets too, so that two settings can cross on the wire.

    The browser applies an echo only if it answers the last thing that it sent, and so
    ends on the kernel's value. ipywidgets 7 sends none, and 8 would before the picture.
    """

    _may_cross = 0

    def send_state(self, key: Any = None) -> None:
        self._may_cross = 2  # the browser has at most one change on the wire, and one held back
        super().send_state(key)

    def set_state(self, state: dict[str, Any]) -> None:
        super().set_state(state)
        if self._may_cross:
            self._may_cross -= 1
            self.comm.send({"method": "echo_update", "state": self.get_state("value")})


class ConfirmingSlider(Confirming, Slider):
    pass


class ConfirmingText(Confirming, widgets.Text):
    value = Unicode().tag(sync=True, echo_update=False)


def classed(widget: widgets.DOMWidget, name: str) -> widgets.DOMWidget:
    return widget.add_class(f"gdlab-{name}")


def row(*controls: widgets.Widget) -> widgets.HBox:
    return classed(widgets.HBox(controls), "row")


def button(label: str, action: Callable[[], None]) -> widgets.Button:
    control = widgets.Button(description=label)
    control.on_click(lambda _: action())
    return control
