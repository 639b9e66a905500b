"""A file as delimited UTF-8 text. A workbook's sheet becomes CSV, with one line for each row."""

import csv
import io
import zipfile
from contextlib import closing
from pathlib import Path
from typing import Any

import charset_normalizer

from gdlab.wording.language import fault, say

MAX_MEGABYTES = 100
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]


def read_utf8(path: Path, notes: list[str]) -> bytes:
    if not path.is_file():
        raise FileNotFoundError(say("tables.missing", path=path.absolute()))
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise fault("tables.too_big", name=path.name, limit=MAX_MEGABYTES)
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return _workbook_text(path, notes).encode()
    decoded = charset_normalizer.from_path(path, cp_isolation=ENCODINGS).best()
    if decoded is None or "\0" in str(decoded):
        raise fault("tables.unreadable", name=path.name)
    return bytes(decoded.raw) if decoded.encoding == "utf_8" else str(decoded).encode()


def _workbook_text(path: Path, notes: list[str]) -> str:
    import openpyxl

    try:
        book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError):
        raise fault("tables.unreadable", name=path.name) from None
    with closing(book):
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # the stored size is often wrong, and would cut rows off
            rows = [_cells(row) for row in sheet.values]
            if any(sum(cell[-1:].isdigit() for cell in row) > 1 for row in rows):
                if len(book.worksheets) > 1:
                    notes.append(say("tables.sheet", name=sheet.title))
                width, text = max(map(len, rows)), io.StringIO()
                csv.writer(text).writerows(row and row + [""] * (width - len(row)) for row in rows)
                return text.getvalue()
    return ""


def _cells(row: tuple[Any, ...]) -> list[str]:
    cells = list(map(_cell, row))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.16e}"  # exact, and never mistaken for thousands as 1.234 could be
    return "" if value is None else " ".join(str(value).splitlines())
