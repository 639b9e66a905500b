"""What start.py does. Like all that it imports, this uses the standard library alone."""

import os
import signal
import subprocess
from contextlib import suppress

from gdlab.command.arguments import DEFAULT_FOLDER, parse, take_language
from gdlab.command.environment import PROGRAMS, PYTHON, ROOT, prepare
from gdlab.command.terminal import plain_errors


def main(arguments: list[str]) -> int:
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it stops pip too
    with plain_errors():
        _, rest = take_language(arguments)
        if rest[:1] == ["test"]:
            prepare("test")
            os.chdir(ROOT)
            return _become([PYTHON, "-m", "pytest", *rest[1:]])
        parse(arguments)  # help and mistakes need not wait for the installation
        prepare()
        # -P: a file in the current directory must not stand in for a module.
        default = f"--default-folder={ROOT / DEFAULT_FOLDER}"
        return _become([PYTHON, "-P", "-m", "gdlab", default, *arguments])


def _become(command: list[str]) -> int:
    """The command takes this process's place, so that whatever ends start.py ends it."""
    if os.name != "nt":  # there, exec would hand the terminal back while the command runs
        os.execv(command[0], command)
    child = subprocess.Popen(command)
    while child.returncode is None:
        with suppress(KeyboardInterrupt):  # JupyterLab gets Ctrl+C too, and asks before it stops
            child.wait()
    return child.returncode
