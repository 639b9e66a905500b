"""The learner's copies of the notebooks: made without outputs, and never overwritten."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from gdlab.command.terminal import reason
from gdlab.inputs.resources import edition, lessons
from gdlab.wording.language import fault, say

Notebook = dict[str, Any]

# The first release did not stamp its copies. These are the fingerprints of their opening cells.
FIRST_RELEASE = {
    "0677be3d66ac",
    "28a473563659",
    "79e53d62de9d",
    "95400531178e",
    "a41f1f904fc9",
    "ac7ddfa314e0",
    "c9da81c8f243",
    "e2556d8b69ea",
}


def copy_notebooks(folder: Path, language: str) -> Path:
    """Gives the path of the first notebook."""
    home, labs = edition(folder, language), lessons(language)
    try:
        is_new = not folder.exists()
        home.mkdir(parents=True, exist_ok=True)
        if is_new:
            print(say("command.new_folder", folder=folder))
        for lab in labs:
            print(_provide(json.loads(lab.read_bytes()), home / lab.name))
    except OSError as error:
        raise fault("command.cannot_write", folder=folder, reason=reason(error)) from None
    return home / labs[0].name


def _provide(lesson: Notebook, path: Path) -> str:
    """Gives what to tell the learner."""
    if not os.path.lexists(path):
        _write_whole(path, json.dumps(_blank(lesson), indent=1, ensure_ascii=False) + "\n")
        return say("command.copied", path=path)
    try:
        outdated = _is_outdated(json.loads(path.read_bytes()), lesson)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return say("command.unreadable", path=path)
    return say("command.outdated" if outdated else "command.kept", path=path)


def _blank(lesson: Notebook) -> Notebook:
    """Outputs would give away what the learner is asked to predict."""
    unrun: Notebook = {"outputs": [], "execution_count": None}
    cells = [cell | unrun if cell["cell_type"] == "code" else cell for cell in lesson["cells"]]
    stamp = {"gdlab": {"lesson": _version(lesson)}}
    return lesson | {"cells": cells, "metadata": lesson["metadata"] | stamp}


def _is_outdated(copy: Notebook, lesson: Notebook) -> bool:
    """Judged by what the copy was made from, so that the learner's edits do not count."""
    if stamp := copy["metadata"].get("gdlab", {}).get("lesson"):
        return stamp != _version(lesson)
    return bool(FIRST_RELEASE.intersection(_cell_prints(copy)).difference(_cell_prints(lesson)))


def _version(lesson: Notebook) -> str:
    return fingerprint("".join(_cell_prints(lesson)))


def _cell_prints(notebook: Notebook) -> list[str]:
    return [fingerprint("".join(cell["source"])) for cell in notebook["cells"]]


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _write_whole(path: Path, text: str) -> None:
    """All or nothing: half a notebook would be kept as the learner's work."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(text.encode())
        draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
