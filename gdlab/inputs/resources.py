"""Where the data and the notebooks are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


def bundled(folder: str) -> Path:
    """A wheel carries the folder inside the package; a checkout has it alongside."""
    inside = PACKAGE / folder
    return inside if inside.is_dir() else PACKAGE.parent / folder


def edition(folder: Path, language: str) -> Path:
    """The English edition lies in the folder itself, and the Chinese one in its zh."""
    return folder if language == "en" else folder / language


def lessons(language: str) -> list[Path]:
    return sorted(edition(bundled("notebooks"), language).glob("*.ipynb"))
