"""The `gdlab` command: copy the notebooks and open the first, or do one of a teacher's jobs."""

import os
import sys
from pathlib import Path

from gdlab.command.arguments import parse, split_folder
from gdlab.command.copies import copy_notebooks
from gdlab.command.terminal import plain_errors


def main(arguments: list[str] | None = None) -> None:
    # Each job imports its own libraries, which are slow to load.
    with plain_errors():
        options, rest = parse(sys.argv[1:] if arguments is None else arguments)
        if options.marks:
            from gdlab.command.marks import write_marks

            write_marks(_folder(options.marks))
        elif options.export:
            from gdlab.export import export_pages

            export_pages(_folder(options.export), options.lang)
        else:
            named, for_jupyter = split_folder(rest)
            folder = _folder(named or options.default_folder)
            first = copy_notebooks(folder, options.lang)
            if not options.no_launch:
                from gdlab.command.launch import launch

                launch(folder, first, options.lang, for_jupyter)


def _folder(name: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(name)))
