"""A matplotlib renderer for the moving marks, which writes as little SVG as it can.

matplotlib's own draws each letter as an outline, and takes several times as long.
"""

from html import escape
from typing import Any

from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path

COMMANDS = {Path.MOVETO: "M%.1f %.1f", Path.LINETO: " %.1f %.1f"}
CAPS = {"round": "round", "butt": "butt", "projecting": "square"}


class BriefSVG(RendererBase):
    """Knows what a Pen draws: straight paths in canvas coordinates, and level text."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self._size = width, height
        self._elements: list[str] = []

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self._size

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        points = (path.vertices * (1, -1) + (0, self._size[1])).clip(-1e6, 1e6)
        outline = "".join(map(COMMANDS.__getitem__, path.codes)) % tuple(points.ravel().tolist())
        if rgbFace:
            paint = f'fill="{_hex(rgbFace)}"'
        else:
            paint = (
                f'stroke="{_hex(gc.get_rgb())}" stroke-width="{gc.get_linewidth():.3g}" '
                f'stroke-linecap="{CAPS[gc.get_capstyle()]}"'
            )
        if dashes := gc.get_dashes()[1]:
            paint += f' stroke-dasharray="{" ".join(map(str, dashes))}"'
        element = f'<path d="{outline}" {paint}/>'
        if frame := gc.get_clip_rectangle():
            # An inner <svg> clips with no need of an id, which two explorers might share.
            box = frame.x0, self._size[1] - frame.y1, frame.width, frame.height
            x, y, width, height = (f"{length:.1f}" for length in box)
            place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
            element = f'<svg {place} viewBox="{x} {y} {width} {height}">{element}</svg>'
        self._elements.append(element)

    def draw_text(self, gc: Any, x: float, y: float, s: str, prop: Any, *_: Any, **__: Any) -> None:
        self._elements.append(
            f'<text x="{x:.1f}" y="{y:.1f}" font-size="{prop.get_size():g}" '
            f'fill="{_hex(gc.get_rgb())}">{escape(s)}</text>'
        )

    def document(self) -> str:
        return (
            '<svg viewBox="0 0 {:g} {:g}" fill="none" stroke-linejoin="round" '.format(*self._size)
            + 'font-family="DejaVu Sans,Verdana,sans-serif" aria-hidden="true">'
            + "".join(self._elements)
            + "</svg>"
        )


def _hex(colour: tuple[float, ...]) -> str:
    return "#" + bytes(round(255 * share) for share in colour[:3]).hex()
