"""Work an explorer's controls from Python, with the messages that the browser would send."""

import re

from gdlab.widgets.controls import Button, Menu, Slider, Switch
from gdlab.widgets.dial import DialBox


def controls(explorer, kind=(Button, DialBox, Menu, Slider, Switch)):
    return [element for element in explorer.elements.values() if isinstance(element, kind)]


def act(explorer, control, value=None):
    explorer.take([(explorer.answer["handled"] + 1, control.id, value)])


def shown(explorer, element):
    """The properties that the browser was last told to give it."""
    return dict(explorer.answer["shown"])[element.id]


def press(explorer, label):
    (button,) = [button for button in controls(explorer, Button) if label in button.label]
    act(explorer, button)


def moving_layer(explorer):
    return explorer.answer["picture"]


def words(explorer):
    return re.sub("<[^>]*>", "", moving_layer(explorer).rpartition("</svg>")[2])


def nudge(explorer, control):
    """Move any control to its next setting."""
    now, value = shown(explorer, control), None
    if isinstance(control, Switch):
        value = not now["checked"]
    elif isinstance(control, Menu):
        value = (now["selectedIndex"] + 1) % len(control.children)
    elif isinstance(control, DialBox):
        value = str(1.01 * float(now["value"].replace(",", "")) or 1)
    elif isinstance(control, Slider):
        value = now["value"] + 1 if now["value"] < now["max"] else control.first
    act(explorer, control, value)
