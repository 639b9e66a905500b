"""Whatever stops a command is told in a sentence, in the reader's language."""

import errno
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from gdlab.wording.language import LANGUAGES, InputError, say, say_in

REASONS = {
    errno.EACCES: "command.no_permission",
    errno.EPERM: "command.no_permission",
    errno.EROFS: "command.no_permission",
    errno.ENOSPC: "command.disk_full",
    errno.EEXIST: "command.file_in_the_way",
    errno.ENOTDIR: "command.file_in_the_way",
    errno.ENOENT: "command.not_found",
}


def reason(error: OSError) -> str:
    """The system's own words are in English, so the common ones are replaced."""
    return say(REASONS[error.errno]) if error.errno in REASONS else error.strerror or str(error)


def say_in_both(key: str, /, **values: object) -> str:
    """For when the reader's language is not known."""
    return "\n".join(say_in(language, key, **values) for language in LANGUAGES)


@contextmanager
def plain_errors() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A path may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        yield
    except InputError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(say("command.cannot_use", path=error.filename or "", reason=reason(error)))
    except KeyboardInterrupt:
        sys.exit(say("command.interrupted"))
