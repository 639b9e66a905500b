"""The `gdlab` command: copy the notebooks to a folder and open the first in JupyterLab."""

import argparse
import sys
from pathlib import Path

from gdlab.inputs.resources import bundled
from gdlab.wording.language import LANGUAGES, say, set_language

DEFAULT_FOLDER = "gdlab-notebooks"


def main(arguments: list[str] | None = None) -> None:
    folder, options, for_jupyter = parse(sys.argv[1:] if arguments is None else arguments)
    set_language(options.lang)
    try:
        first = copy_notebooks(folder, options.lang)
    except OSError as error:
        sys.exit(say("command.cannot_write", folder=folder, reason=error.strerror))
    if not options.no_launch:
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance([str(first), f"--ServerApp.root_dir={folder}", *for_jupyter])


def parse(arguments: list[str]) -> tuple[Path, argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        prog="gdlab",
        usage="gdlab [folder] [--lang {en,zh}] [--no-launch] [JupyterLab options]",
        description=f"Copy the notebooks to a folder (by default {DEFAULT_FOLDER}) and open "
        "the first in JupyterLab. Notebooks that are already there are kept.",
        allow_abbrev=False,
    )
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="the edition")
    parser.add_argument("--no-launch", action="store_true", help="only copy")
    options, rest = parser.parse_known_args(arguments)
    # A bare word after an option is that option's value, as in --port 8890.
    for place, word in enumerate(rest):
        if not word.startswith("-") and not (place and _takes_value(rest[place - 1])):
            return Path(rest.pop(place)).expanduser().resolve(), options, rest
    return Path(DEFAULT_FOLDER).resolve(), options, rest


def _takes_value(word: str) -> bool:
    from jupyterlab.labapp import LabApp

    return word.startswith("-") and "=" not in word and word.lstrip("-") not in LabApp.flags


def copy_notebooks(folder: Path, language: str) -> Path:
    """Gives the path of the first notebook. The editions have separate folders."""
    edition = "" if language == "en" else language
    (folder / edition).mkdir(parents=True, exist_ok=True)
    copies = []
    for source in sorted((bundled("notebooks") / edition).glob("*.ipynb")):
        copies.append(folder / edition / source.name)
        try:
            with copies[-1].open("xb") as copy:
                copy.write(source.read_bytes())
            print(say("command.copied", path=copies[-1]))
        except FileExistsError:
            print(say("command.kept", path=copies[-1]))
    return copies[0]
