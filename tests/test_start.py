"""start.py, in a download whose one dependency is a tiny local wheel."""

import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from gdlab.command import environment
from gdlab.wording.language import InputError
from tests.browser import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses POSIX links and signals")
INSTALLING = "Installing into"


def unpack(folder):
    for name in ("gdlab", "notebooks"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "start.py", folder)
    (folder / "requirements.txt").write_text("tiny==1\n")
    (folder / "pyproject.toml").write_text(
        '[project]\ndependencies = ["tiny"]\noptional-dependencies = {test = ["absent"]}'
    )
    with zipfile.ZipFile(folder / "tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return folder


def begin(download, *arguments, online=True, **variables):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pip = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "." if online else ""}
    return subprocess.Popen(
        [sys.executable, "-S", download / "start.py", *arguments],  # -S: no third-party package
        cwd=download.parent,
        env=inherited | pip | {"PYTHONUTF8": "1"} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def start(download, *arguments, status=0, **options):
    process = begin(download, *arguments, "--no-launch", **options)
    said = process.communicate()[0]
    assert process.returncode == status and "Traceback" not in said, said
    return said


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    download = unpack(tmp_path_factory.mktemp("first") / "实验")
    assert INSTALLING in start(download)
    return download


@pytest.fixture
def download(installed, tmp_path):
    """An installed download, under another name."""
    return Path(shutil.copytree(installed, tmp_path / "改名 了", symlinks=True))


def test_the_notebooks_stay_beside_start_py_but_a_named_folder_is_where_it_was_named(download):
    assert f"Kept your {download / 'gdlab-notebooks'}" in start(download)
    assert f"Made a new folder, {download.parent / 'mine'}," in start(download, "mine")
    assert {path.name for path in download.parent.iterdir()} == {download.name, "mine"}


def test_a_moved_download_starts_offline_and_its_python_finds_the_lab(download):
    assert INSTALLING not in start(download, online=False)
    script = "import gdlab, tiny; print(gdlab.__file__)"
    found = subprocess.check_output([download / ".venv/bin/python", "-I", "-c", script], cwd="/")
    assert os.fsdecode(found).strip() == str(download / "gdlab/__init__.py")


def test_a_chinese_path_in_a_gbk_locale(download, tmp_path):
    make = ["localedef", "-f", "GBK", "-i", "zh_CN", tmp_path / "zh_CN.GBK"]
    if not shutil.which("localedef") or subprocess.run(make, capture_output=True).returncode:
        pytest.skip("localedef cannot make a GBK locale")
    (download / ".venv/installed").unlink()
    said = start(download, "--lang", "zh", LOCPATH=str(tmp_path), LC_ALL="zh_CN.GBK")
    assert "正在安装" in said and f"已复制 {download}" in said


def test_an_environment_whose_python_is_gone_is_rebuilt(download):
    python = download / ".venv/bin/python"
    python.unlink()
    python.symlink_to(download / "removed")
    assert INSTALLING in start(download)
    assert INSTALLING not in start(download)


def test_an_environment_made_by_another_python_is_rebuilt(download):
    settings = download / ".venv/pyvenv.cfg"
    settings.write_text(settings.read_text("utf-8").replace("version = 3.", "version = 2."))
    (download / ".venv/installed").unlink()
    (download / ".venv/stale").touch()
    start(download)
    assert not (download / ".venv/stale").exists()


def test_failing_to_add_the_tests_leaves_the_lab_working(download):
    assert "The installation failed" in start(download, "test", status=1)
    assert INSTALLING not in start(download, online=False)


@pytest.mark.parametrize(("send", "stop"), [("killpg", "SIGINT"), ("kill", "SIGTERM")])
def test_being_stopped_during_the_installation(send, stop, tmp_path):
    download = unpack(tmp_path / "lab")
    process = begin(download, "--no-launch")
    assert INSTALLING in process.stdout.readline()
    getattr(os, send)(process.pid, getattr(signal, stop))
    assert process.communicate()[0].startswith("Stopped before finishing")
    assert "Copied" in start(download)


def test_sigterm_reaches_the_lab(download):
    (download / "gdlab/__main__.py").write_text(
        "import os, time\nprint(os.getpid(), flush=True)\ntime.sleep(60)"
    )
    process = begin(download)
    lab = int(process.stdout.readline())
    process.terminate()
    process.wait()
    with pytest.raises(ProcessLookupError):
        os.kill(lab, 0)


def test_help_and_mistakes_come_before_any_installation(tmp_path):
    download = unpack(tmp_path / "lab")
    assert start(download, "--lang", "zh", "--help").startswith("用法")
    assert "write --lang zh" in start(download, "zh", status=1)
    assert "Usage" in start(download, "--help", PYTHONIOENCODING="cp1252")
    assert not (download / ".venv").exists() and not (tmp_path / "zh").exists()


def test_a_read_only_download(tmp_path, monkeypatch):
    def refuse(*arguments, **options):  # root, who runs CI, may write anywhere
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(environment, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(environment, "PYTHON", str(tmp_path / "python"))
    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(InputError, match=r"permission denied\). Copy the lab's whole folder"):
        environment.prepare()
