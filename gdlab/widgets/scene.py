"""A figure split into a still layer, drawn seldom, and a small moving layer."""

import io
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG

from gdlab.plots.sheet import Sheet
from gdlab.widgets.svg import BriefSVG

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


class Scene:
    def __init__(
        self, sheet: Sheet, moving: Sequence[Artist], changing: Axes | None = None
    ) -> None:
        """`changing` is a panel that some control alters. Call `redraw` when it has."""
        self.sheet, self._moving, self._changing = sheet, moving, changing
        self._backdrop = self.still_svg = self._still(sheet, [changing] if changing else [])

    def redraw(self) -> None:
        assert self._changing
        panel = self._still(self._changing, []).partition("</defs>")[2]
        self.still_svg = self._backdrop.removesuffix("</svg>\n") + panel

    def moving_svg(self) -> str:
        renderer = BriefSVG(*self.sheet.bbox.size)
        for artist in self._moving:
            artist.draw(renderer)
        return renderer.document()

    def _still(self, artist: Artist, without: Sequence[Artist]) -> str:
        hidden, text = [*self._moving, *without], io.StringIO()
        for part in hidden:
            part.set_visible(False)
        renderer = RendererSVG(*self.sheet.bbox.size, text, metadata=NO_METADATA)
        artist.draw(renderer)
        renderer.finalize()
        for part in hidden:
            part.set_visible(True)
        return text.getvalue()
