"""The learner's copies of the notebooks: made without outputs, and never overwritten."""

import json
import os
from pathlib import Path
from typing import Any

from gdlab.command.saving import write_whole
from gdlab.command.terminal import reason, say_in_both
from gdlab.exercises.cell_text import fingerprint
from gdlab.inputs.resources import edition, lessons
from gdlab.wording.language import fault, say

Notebook = dict[str, Any]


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


def mention_chinese_copies(folder: Path) -> None:
    """To someone who forgot --lang zh, the blank English copy looks like lost work."""
    home = edition(folder, "zh")
    if any(home.glob("*.ipynb")):
        print(f"\n{say_in_both('command.chinese_copies', folder=home)}")


def _provide(lesson: Notebook, path: Path) -> str:
    """Gives what to tell the learner."""
    if not os.path.lexists(path):
        write_whole(path, json.dumps(_blank(lesson), indent=1, ensure_ascii=False) + "\n")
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
    made_from = copy["metadata"].get("gdlab", {}).get("lesson")
    return made_from not in (None, _version(lesson))


def _version(lesson: Notebook) -> str:
    return fingerprint("".join(fingerprint("".join(cell["source"])) for cell in lesson["cells"]))
