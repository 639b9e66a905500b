"""Work an explorer's controls from Python, as the browser would."""

import re

import ipywidgets as widgets


def parts(widget):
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
    return next(part.value for part in parts(explorer) if isinstance(part, widgets.HTML))


def still_layer(explorer):
    return next(bytes(part.value) for part in parts(explorer) if isinstance(part, widgets.Image))


def words(explorer):
    return re.sub("<[^>]*>", "", moving_layer(explorer).partition("</svg>")[2])


def nudge(control):
    """Move any control to its next setting."""
    if isinstance(control, widgets.Button):
        control.click()
    elif isinstance(control, widgets.Checkbox):
        control.value = not control.value
    elif hasattr(control, "options"):
        control.index = (control.index + 1) % len(control.options)
    elif isinstance(control, widgets.FloatLogSlider):
        control.value *= 10**control.step
    else:
        control.value += control.step
