"""What start.py does. Like all that it imports, this uses the standard library alone."""

import os
import subprocess
from contextlib import suppress

from gdlab.command.arguments import DEFAULT_FOLDER, parse, take_language
from gdlab.command.environment import PROGRAMS, PYTHON, ROOT, prepare
from gdlab.command.terminal import plain_errors


def main(arguments: list[str]) -> int:
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    with plain_errors():
        _, rest = take_language(arguments)
        if rest[:1] == ["test"]:
            prepare("test")
            return subprocess.call([PYTHON, "-m", "pytest", *rest[1:]], cwd=ROOT)
        parse(arguments)  # help and mistakes need not wait for the installation
        prepare()
    # -P: a file in the current directory must not stand in for a module.
    default = f"--default-folder={ROOT / DEFAULT_FOLDER}"
    lab = subprocess.Popen([PYTHON, "-P", "-m", "gdlab", default, *arguments])
    while lab.returncode is None:
        with suppress(KeyboardInterrupt):  # JupyterLab gets Ctrl+C too, and asks before it stops
            lab.wait()
    return lab.returncode
