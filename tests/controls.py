"""Work an explorer's controls from Python, as the browser would."""

import re

import ipywidgets as widgets


def parts(widget):
    if "gdlab-hidden" not in widget._dom_classes:
        yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def controls(explorer, kind=widgets.DOMWidget):
    passive = (widgets.Box, widgets.HTML, widgets.Image)
    return [
        part for part in parts(explorer) if isinstance(part, kind) and not isinstance(part, passive)
    ]


def press(explorer, label):
    (button,) = [b for b in controls(explorer, widgets.Button) if label in b.description]
    button.click()


def moving_layer(explorer):
    return [part.value for part in parts(explorer) if isinstance(part, widgets.HTML)][-1]


def still_layer(explorer):
    return next(bytes(part.value) for part in parts(explorer) if isinstance(part, widgets.Image))


def words(explorer):
    return re.sub("<[^>]*>", "", moving_layer(explorer).rpartition("</svg>")[2])


def nudge(control):
    """Move any control to its next setting."""
    if isinstance(control, widgets.Button):
        control.click()
    elif isinstance(control, widgets.Checkbox):
        control.value = not control.value
    elif hasattr(control, "options"):
        control.index = (control.index + 1) % len(control.options)
    elif isinstance(control, widgets.Text):
        control.value = str(1.01 * float(control.value.replace(",", "")) or 1)
    else:
        control.value = control.value + 1 if control.value < control.max else control.min
