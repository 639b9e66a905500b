"""A figure split into a still layer, drawn once, and a small moving layer."""

import io
import uuid
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

WIDTH = 900  # in CSS pixels, which are the figure's points
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


def live_figure(height: int) -> Figure:
    """A figure that pyplot does not know of, and so never shows by itself."""
    figure = Figure(figsize=(WIDTH / 72, height / 72), dpi=72, facecolor="white")
    figure.set_layout_engine("none")  # the two layers must agree on where the axes are
    return figure


class Scene:
    def __init__(self, figure: Figure, moving: Sequence[Artist]) -> None:
        self.figure, self._moving = figure, moving
        self._id = f"gd{uuid.uuid4().hex[:12]}"
        for artist in moving:
            artist.set_visible(False)
        self.still_svg = self._render([figure]).encode()
        for artist in moving:
            artist.set_visible(True)

    def moving_svg(self) -> str:
        # matplotlib's preamble has a style rule for "*", which inline would restyle the page.
        shapes = self._render(self._moving).partition("</defs>")[2]
        width, height = self.figure.bbox.size
        return (
            f'<svg viewBox="0 0 {width:g} {height:g}" stroke-linejoin="round" aria-hidden="true">'
            + shapes.replace(' id="', f' id="{self._id}').replace("url(#", f"url(#{self._id}")
        )

    def png(self) -> bytes:
        picture = io.BytesIO()
        self.figure.savefig(picture, format="png", dpi=108, metadata={"Software": None})
        return picture.getvalue()

    def _render(self, artists: Sequence[Artist]) -> str:
        text = io.StringIO()
        renderer = RendererSVG(*self.figure.bbox.size, text, metadata=NO_METADATA)
        for artist in artists:
            artist.draw(renderer)
        renderer.finalize()
        return text.getvalue()
