"""`gdlab --export`: write each lab's page, over nothing but an earlier export."""

import hashlib
from pathlib import Path

from gdlab.export.page import build_page
from gdlab.inputs.resources import edition, lessons
from gdlab.plots.lettering import cjk_font
from gdlab.wording.language import fault, say, set_language


def export_pages(folder: Path, language: str) -> None:
    set_language(language)
    home, labs = edition(folder, language), lessons(language)
    paths = [home / f"{lab.stem}.html" for lab in labs]
    for path in paths:
        if path.exists() and not _is_untouched_export(path):
            raise fault("page.in_the_way", path=path)
    home.mkdir(parents=True, exist_ok=True)
    if language == "zh":
        cjk_font()  # says so if there is none; the kernel that draws the explorers is not heard
    print(say("page.recording"), flush=True)
    for lab, path in zip(labs, paths, strict=True):
        page = build_page(lab, labs, language).encode()
        size = path.write_bytes(page + _seal(page))
        print(say("page.wrote", path=path, megabytes=f"{size / 1e6:.1f}"), flush=True)


def _seal(page: bytes) -> bytes:
    """A page's last line, which no longer fits once someone has edited the page."""
    return f"<!-- gdlab {hashlib.sha256(page).hexdigest()} -->\n".encode()


def _is_untouched_export(path: Path) -> bool:
    content = path.read_bytes()
    return content.endswith(_seal(content[: -len(_seal(b""))]))
