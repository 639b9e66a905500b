"""The command line of both `gdlab` and start.py."""

import argparse
import re
import sys
from typing import NoReturn

from gdlab.command.terminal import say_in_both
from gdlab.wording.language import LANGUAGES, InputError, fault, say, set_language

DEFAULT_FOLDER = "gdlab-notebooks"
# As in `zh`, `--zh` and `--language=Chinese`.
LANGUAGE_NAME = re.compile(r"(-+|--lang\w*=)?(en|english|zh|zh.cn|cn|chinese|中文)", re.IGNORECASE)


class Parser(argparse.ArgumentParser):
    """argparse's own help and errors are in English only."""

    def __init__(self) -> None:
        super().__init__(add_help=False, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise misuse()


def misuse() -> InputError:
    return fault("command.misuse", help=say("command.help"))


def take_language(arguments: list[str]) -> tuple[str | None, list[str]]:
    """Switch to the language that --lang names. Gives it, if any, and the other arguments."""
    parser = Parser()
    parser.add_argument("--lang", nargs="?", const="")
    options, rest = parser.parse_known_args(arguments)
    if options.lang not in (None, *LANGUAGES):
        raise _which_language()
    set_language(options.lang or "en")
    return options.lang, rest


def parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Gives the lab's own options, and the rest: notebooks, or a folder and Jupyter's options."""
    language, rest = take_language(arguments)
    parser = Parser()
    parser.set_defaults(lang=language)
    parser.add_argument("-h", "--help", action="store_true")
    parser.add_argument("--default-folder", default=DEFAULT_FOLDER)  # start.py gives its own
    parser.add_argument("--no-launch", action="store_true")
    job = parser.add_mutually_exclusive_group()
    job.add_argument("--marks")
    job.add_argument("--export")
    options, rest = parser.parse_known_args(rest)
    if options.help:
        print(say("command.help"))
        sys.exit()
    if any(map(LANGUAGE_NAME.fullmatch, rest)):
        raise _which_language()
    if "" in (options.marks, options.export) or (options.marks and rest):
        raise misuse()
    if options.export and any(word.startswith("-") for word in rest):
        raise misuse()
    return options, rest


def split_folder(words: list[str]) -> tuple[str | None, list[str]]:
    """A bare word is the folder, unless it is an option's value, as in --port 8890."""
    places = [
        place
        for place, word in enumerate(words)
        if not word.startswith("-") and not (place and _takes_value(words[place - 1]))
    ]
    if len(places) > 1:
        raise fault("command.one_folder", words=" ".join(words[place] for place in places))
    if not places:
        return None, words
    return words[places[0]], words[: places[0]] + words[places[0] + 1 :]


def _takes_value(word: str) -> bool:
    if not word.startswith("-") or "=" in word:
        return False
    from jupyterlab.labapp import LabApp

    return word.lstrip("-") not in LabApp.flags


def _which_language() -> InputError:
    return InputError(say_in_both("command.which_language"))
