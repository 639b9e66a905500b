"""`gdlab --export`: write each notebook's page, over nothing but an earlier export."""

import hashlib
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from gdlab.command.privacy import privacy_settings
from gdlab.command.saving import write_whole
from gdlab.command.terminal import reason
from gdlab.export.lesson import Lesson, read_lesson
from gdlab.export.page import build_page
from gdlab.export.running import run_lessons
from gdlab.inputs.resources import edition, lessons
from gdlab.wording.language import fault, say


def export_pages(folder: Path, language: str, notebooks: Sequence[Path] = ()) -> None:
    """With no notebook named, the stock labs in that language."""
    if folder.suffix.lower() == ".ipynb":
        raise fault("page.folder_first")
    home = folder if notebooks else edition(folder, language)
    chosen = [*map(read_lesson, dict.fromkeys(notebooks or lessons(language)))]
    _require_room(home, chosen)
    print(say("page.running" if notebooks else "page.running_stock"))
    run_lessons(chosen, privacy_settings())
    pages = [build_page(lesson, chosen, language) for lesson in chosen]
    for lesson, page in zip(chosen, pages, strict=True):
        path = home / lesson.page
        try:
            write_whole(path, page + _seal(page.encode()))
        except OSError as error:
            raise fault("command.cannot_write", folder=home, reason=reason(error)) from None
        print(say("page.wrote", path=path, megabytes=f"{path.stat().st_size / 1e6:.1f}"))


def _require_room(home: Path, chosen: list[Lesson]) -> None:
    [(name, count)] = Counter(lesson.page.casefold() for lesson in chosen).most_common(1)
    if count > 1:
        raise fault("page.same_name", name=name)
    try:
        home.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise fault("command.cannot_write", folder=home, reason=reason(error)) from None
    for path in (home / lesson.page for lesson in chosen):
        if path.exists() and not _is_untouched_export(path):
            raise fault("page.in_the_way", path=path)


def _seal(page: bytes) -> str:
    """A page's last line, which no longer fits once someone has edited the page."""
    return f"<!-- gdlab {hashlib.sha256(page).hexdigest()} -->\n"


def _is_untouched_export(path: Path) -> bool:
    content = path.read_bytes()
    return content.endswith(_seal(content[: -len(_seal(b""))]).encode())
