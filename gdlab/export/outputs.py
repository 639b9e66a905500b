"""A cell's outputs, each in the one form that the page shows."""

import base64
import io
import itertools
import json
from collections.abc import Callable, Iterator
from typing import Any

from PIL import Image

from gdlab.export import RECORDING
from gdlab.export.halves import pieces
from gdlab.export.printed import printed_html
from gdlab.export.prose import data_address

Shown = dict[str, Any]  # "kind" says how cell.html.j2 lays it out
BITMAPS = ("image/png", "image/jpeg", "image/gif")
WIDGET = "application/vnd.jupyter.widget-view+json"
WIDE = 1000  # pixels; the lab's own figures are wider, and matplotlib's default is narrower


def shown(outputs: list[Any], prose: Callable[[str], str]) -> Iterator[Shown]:
    # Warnings are left out: they name folders on the teacher's computer.
    kept = [output for output in outputs if output.get("name") != "stderr"]
    for is_printed, group in itertools.groupby(kept, lambda output: "text" in output):
        if is_printed:  # the kernel may send even one line in several parts
            yield _printed("".join(output.text for output in group))
        else:
            yield from (_best_form(output, prose) for output in group)


def _best_form(output: Any, prose: Callable[[str], str]) -> Shown:
    if output.output_type == "error":
        return _printed(f"{output.ename}: {output.evalue}")
    data = output.data
    if RECORDING in data:
        return {"kind": "explorer", "recording": json.loads(data[RECORDING])}
    if kind := next((kind for kind in BITMAPS if kind in data), None):
        return _bitmap(kind, base64.b64decode(data[kind]))
    if svg := data.get("image/svg+xml"):
        return {"kind": "figure", "address": data_address("image/svg+xml", svg.encode())}
    if WIDGET in data:
        return {"kind": "widget"}
    if html := data.get("text/html"):
        return {"kind": "html", "html": html}
    if markdown := data.get("text/markdown") or data.get("text/latex"):
        return {"kind": "html", "html": prose(markdown)}
    return _printed(data.get("text/plain", ""))


def _printed(text: str) -> Shown:
    return {"kind": "html", "html": printed_html(text)}


def _bitmap(kind: str, content: bytes) -> Shown:
    picture = Image.open(io.BytesIO(content))
    figure: Shown = {"kind": "figure", "address": data_address(kind, content)}
    if picture.width >= WIDE:
        figure |= {"size": picture.size, "pieces": pieces(picture)}
    return figure
