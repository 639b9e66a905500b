"""The elements of an explorer. explorer.js builds them, and reports what is done to them.

Their text is set as properties of the element, so a user's names are never read as HTML.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import ipywidgets as widgets

from gdlab.wording.language import say

_ids = itertools.count()


class Element:
    """`fixed` properties are sent once. Those that `shown` gives go with every answer."""

    def __init__(self, tag: str, *children: "Element", **fixed: Any) -> None:
        self.id, self.tag, self.children, self.fixed = next(_ids), tag, children, fixed

    def shown(self) -> dict[str, Any]:
        return {}

    def act(self, value: Any) -> None:
        raise NotImplementedError

    def describe(self) -> dict[str, Any]:
        children = [child.describe() for child in self.children]
        return {"id": self.id, "tag": self.tag, "fixed": self.fixed, "children": children}

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Live(Element):
    """An element whose properties a function gives."""

    def __init__(self, tag: str, properties: Callable[[], dict[str, Any]], **fixed: Any) -> None:
        super().__init__(tag, **fixed)
        self._properties = properties

    def shown(self) -> dict[str, Any]:
        return self._properties()


class Button(Element):
    def __init__(self, label: str, on_press: Callable[[], None]) -> None:
        super().__init__("button")
        self.label, self._on_press = label, on_press
        self.is_chosen: bool | None = None  # for one of a set

    def shown(self) -> dict[str, Any]:
        pressed = None if self.is_chosen is None else str(self.is_chosen).lower()
        return {"textContent": self.label, "ariaPressed": pressed}

    def act(self, value: None) -> None:
        self._on_press()


class Switch(Element):
    def __init__(self) -> None:
        super().__init__("input", type="checkbox")
        self.is_on = False

    def shown(self) -> dict[str, Any]:
        return {"checked": self.is_on}

    def act(self, value: int) -> None:
        self.is_on = bool(value)


class Menu(Element):
    def __init__(
        self, choices: Sequence[str], place: int, on_choice: Callable[[int], None]
    ) -> None:
        super().__init__("select", *(Element("option", textContent=text) for text in choices))
        self.place, self._on_choice = place, on_choice

    def shown(self) -> dict[str, Any]:
        return {"selectedIndex": self.place}

    def act(self, value: int) -> None:
        self._on_choice(value)


class Slider(Element):
    """An ipywidgets slider over whole numbers. Its value lives here, not in that widget."""

    def __init__(self, value: int, first: int, last: int, readout: bool = False) -> None:
        super().__init__("div", className="gdlab-slider")
        self.value, self.first, self.last = value, first, last
        self.widget = widgets.IntSlider(value, first, last, readout=readout)

    def shown(self) -> dict[str, Any]:
        return {"max": self.last, "value": self.value}

    def act(self, value: int) -> None:
        self.value = min(max(value, self.first), self.last)

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"slider": self.widget.model_id}


class Play(Element):
    """A button that moves a slider along. The browser keeps the time."""

    def __init__(self, slider: Slider) -> None:
        super().__init__("button", className="gdlab-play")
        self._slider = slider

    def describe(self) -> dict[str, Any]:
        words = {"play": say("explorer.play"), "pause": say("explorer.pause")}
        return super().describe() | {"plays": {"slider": self._slider.widget.model_id, **words}}


def text(words: str) -> Element:
    return Element("span", textContent=words)


def group(kind: str, *parts: Element) -> Element:
    return Element("div", *parts, className=f"gdlab-{kind}")


def labelled(*parts: Element) -> Element:
    return Element("label", *parts)
