"""Messages in the reader's language. Their texts are in messages/*.toml."""

import tomllib
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "zh")
MESSAGES = Path(__file__).with_name("messages")

_language = "en"


def set_language(language: str) -> None:
    """Choose "en" or "zh" for reports, errors, feedback and controls."""
    global _language
    if language not in LANGUAGES:
        raise fault("inputs.language", value=repr(language))
    _language = language


def say(key: str, /, **values: object) -> str:
    """The message "file.name" in the current language, with its blanks filled."""
    file, name = key.split(".")
    return _catalogue(file)[name][_language].format(**values)


@cache
def _catalogue(file: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((MESSAGES / f"{file}.toml").read_text(encoding="utf-8"))


class InputError(ValueError):
    """A fault in what the user passed, told as its cause and its cure."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a page of the helper's own frames.
        return [f"InputError: {self}"]


def fault(key: str, /, **values: object) -> InputError:
    return InputError(say(key, **values))
