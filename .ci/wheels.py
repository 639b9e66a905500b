"""Check that start.py needs no compiler, on every supported Python and platform.

    python .ci/wheels.py

Run it when a pin changes. It downloads the wheels, and neither installs nor runs them.
"""

import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
GLIBC = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 29))]
PLATFORMS = {
    "Windows x64": ["win_amd64"],
    "Windows ARM": ["win_arm64"],
    "macOS ARM": ["macosx_13_0_arm64"],
    "macOS Intel": ["macosx_13_0_x86_64"],
    "Linux x64": [f"{glibc}_x86_64" for glibc in GLIBC],
    "Linux ARM": [f"{glibc}_aarch64" for glibc in GLIBC],
}
KNOWN_GAPS = {("3.11", "Windows ARM")}  # PyYAML; docs/starting.md says so


def requirements(python: str, platform: str) -> list[str]:
    """pip would judge markers by this machine, so the ones that matter are settled here."""
    text = (ROOT / "requirements.txt").read_text("utf-8").partition("# Tests")[0]
    lines = filter(None, (line.partition("#")[0].strip() for line in text.splitlines()))
    pins = [
        f"{pin.name}{pin.specifier}"
        for pin in map(Requirement, lines)
        if not pin.marker or pin.marker.evaluate({"python_version": python})
    ]
    return [*pins, "pywinpty"] if platform.startswith("Windows") else pins


def main() -> None:
    gaps = set()
    with tempfile.TemporaryDirectory() as folder:
        for python, platform in itertools.product(PYTHONS, PLATFORMS):
            pip = [sys.executable, "-m", "pip", "download", "-q", "--only-binary=:all:"]
            pip += [f"--dest={folder}", f"--python-version={python}"]
            pip += [f"--platform={tag}" for tag in PLATFORMS[platform]]
            done = subprocess.run(pip + requirements(python, platform), capture_output=True)
            print(python, platform, "LACKS WHEELS" if done.returncode else "ok", flush=True)
            if done.returncode:
                gaps.add((python, platform))
                print(done.stderr.decode(errors="replace")[-600:])
    sys.exit(gaps != KNOWN_GAPS)


if __name__ == "__main__":
    main()
