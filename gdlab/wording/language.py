"""Messages in the reader's language. Their texts are in messages/*.toml."""

import tomllib
import traceback
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "zh")
MESSAGES = Path(__file__).with_name("messages")
PACKAGE = Path(__file__).parents[1]

_language = "en"


def set_language(language: str) -> None:
    """Choose "en" or "zh" for everything that the helper prints and draws."""
    global _language
    if language not in LANGUAGES:
        raise fault("inputs.language", value=repr(language))
    _language = language


def current_language() -> str:
    return _language


def say(key: str, /, **values: object) -> str:
    """The message "file.name" in the current language, with its blanks filled."""
    return say_in(_language, key, **values)


def say_in(language: str, key: str, /, **values: object) -> str:
    file, name = key.split(".")
    return _catalogue(file)[name][language].format(**values)


@cache
def _catalogue(file: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((MESSAGES / f"{file}.toml").read_text(encoding="utf-8"))


class InputError(ValueError):
    """A fault in what the user passed, told as its cause and its cure."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this: the learner's own lines, without a page of the helper's."""
        frames = traceback.extract_tb(self.__traceback__)[1:]  # the first is IPython's
        theirs = [frame for frame in frames if PACKAGE not in Path(frame.filename).parents]
        lines = [say("inputs.your_line", number=frame.lineno, code=frame.line) for frame in theirs]
        return [*lines, f"InputError: {self}"]


def fault(key: str, /, **values: object) -> InputError:
    return InputError(say(key, **values))
