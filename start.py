"""Set the lab up in .venv, then open it or test it. This needs nothing but Python.

python start.py [folder] [--lang zh] [JupyterLab options]
python start.py test [pytest options]
"""

from __future__ import annotations  # so that an old Python gets as far as the advice

import os
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
OLDEST_PYTHON = (3, 11)


def install(target: str) -> None:
    """Skipped when nothing has changed, so that the lab starts quickly, and offline."""
    recipe = str(ROOT).encode() + b"".join(
        (ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")
    )
    receipt = VENV / f"installed{target}"
    if receipt.exists() and receipt.read_bytes() == recipe:
        return
    print("Installing into .venv; this takes a few minutes the first time.", flush=True)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "requirements.txt", "-e", f".{target}"], cwd=ROOT):
        sys.exit("The installation failed; see pip's message above. Then run this again.")
    receipt.write_bytes(recipe)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The lab needs Python 3.11 or newer. Install it from python.org.")
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("")
    lab = subprocess.Popen([str(PROGRAMS / "gdlab"), *arguments])
    while lab.returncode is None:
        with suppress(KeyboardInterrupt):  # JupyterLab gets Ctrl+C too, and asks before it stops
            lab.wait()
    return lab.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
