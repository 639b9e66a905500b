"""Keep .venv working. It holds the dependencies; the lab itself runs from where it lies."""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import NamedTuple

from gdlab.command.terminal import reason
from gdlab.wording.language import fault, say

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
PIP = [PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check", "--no-input"]
UNFINISHED = VENV / "unfinished"  # there from its making until a first installation succeeds
IN_USE = "ipykernel.kernelapp, jupyterlab.labapp, lab_utils_multi"
DESCRIBE = """
import json, os, pip, sys, sysconfig
packages = os.path.relpath(sysconfig.get_path("purelib"), sys.prefix)
print(json.dumps([sys.version, sys.implementation.cache_tag, packages]))
"""


class Interpreter(NamedTuple):
    build: str
    series: str  # packages installed for one series, such as cpython-311, suit no other
    packages: str  # their folder within .venv


def prepare(extra: str = "") -> None:
    """Installs only when something has changed, so that the lab starts quickly, and offline."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    pins = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    receipt = VENV / f"installed{extra}"

    def recipe(python: Interpreter) -> bytes:
        return json.dumps([python.series, wanted, pins]).encode()

    python = _interpreter()
    if python and receipt.exists() and receipt.read_bytes() == recipe(python):
        return
    try:
        VENV.mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=VENV).close()
        print(say("command.installing", folder=VENV))
        if not python or not _can_be_added_to(python):
            python = _create()
        _install(wanted, VENV / python.packages)
        UNFINISHED.unlink(missing_ok=True)
        receipt.write_bytes(recipe(python))
    except OSError as error:
        raise fault("command.cannot_install", folder=VENV, reason=reason(error)) from None


def _interpreter() -> Interpreter | None:
    """The Python in .venv, if it runs and has pip."""
    try:
        answer = subprocess.run([PYTHON, "-I", "-c", DESCRIBE], capture_output=True, check=True)
        return Interpreter(*json.loads(answer.stdout))
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None


def _can_be_added_to(python: Interpreter) -> bool:
    """Only if it is whole, and both made by and running the Python that runs start.py."""
    settings = VENV / "pyvenv.cfg"
    made_by = f"version = {sys.version_info.major}.{sys.version_info.minor}.".encode()
    whole = settings.exists() and not UNFINISHED.exists()
    return whole and python.build == sys.version and made_by in settings.read_bytes()


def _create() -> Interpreter:
    if not _run([sys.executable, "-m", "venv", "--clear", str(VENV)]) or not (
        python := _interpreter()
    ):
        raise fault("command.no_environment")
    UNFINISHED.touch()
    return python


def _install(wanted: list[str], packages: Path) -> None:
    options = ["--prefer-binary", "--no-compile", "-c", "requirements.txt"]
    if not _run([*PIP, "install", *options, *wanted]):
        raise fault("command.install_failed")
    _run([*PIP, "uninstall", "--yes", "gdlab"])  # an installed copy would hide this one
    # Relative, so it survives a move, and is ASCII, which Python reads alike in every locale.
    (packages / "gdlab.pth").write_text(os.path.relpath(ROOT, packages) + "\n", "ascii")
    # Compiling every module would add about 90 MB, so compile those that the lab uses.
    subprocess.run([PYTHON, "-I", "-c", f"import {IN_USE}"], capture_output=True)


def _run(command: list[str]) -> bool:
    """Shows the command's output only if it fails."""
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout)
    return not done.returncode
