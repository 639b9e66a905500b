"""The `gdlab` command: copy the notebooks and open the first, or do one of a teacher's jobs."""

import os
import sys
from pathlib import Path

from gdlab.command.arguments import parse, split_folder
from gdlab.command.copies import copy_notebooks, mention_chinese_copies
from gdlab.command.terminal import plain_errors


def main(arguments: list[str] | None = None) -> None:
    # Each job imports its own libraries, which are slow to load.
    with plain_errors():
        options, rest = parse(sys.argv[1:] if arguments is None else arguments)
        language = options.lang or "en"
        if options.marks:
            from gdlab.command.mark_sheet import write_marks

            write_marks(_path(options.marks))
        elif options.export:
            from gdlab.command.pages import export_pages

            export_pages(_path(options.export), language, [*map(_path, rest)])
        else:
            named, for_jupyter = split_folder(rest)
            folder = _path(named or options.default_folder)
            first = copy_notebooks(folder, language)
            if not options.lang:
                mention_chinese_copies(folder)
            if not options.no_launch:
                from gdlab.command.launch import launch

                launch(folder, first, language, for_jupyter)


def _path(name: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(name)))
