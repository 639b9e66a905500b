import pytest

from gdlab.command.cli import main, parse
from tests.browser import ROOT


def test_each_edition_is_copied_and_a_learners_notebook_is_kept(tmp_path, capsys):
    folder = tmp_path / "我的 lab"
    main([str(folder), "--no-launch"])
    first, second = sorted(folder.glob("*.ipynb"))
    first.write_text("my work")
    second.unlink()
    main([str(folder), "--no-launch"])
    assert first.read_text() == "my work" and f"Kept your {first}" in capsys.readouterr().out
    main(["--lang", "zh", str(folder), "--no-launch"])
    for name in (second.name, f"zh/{first.name}"):
        assert (folder / name).read_bytes() == (ROOT / "notebooks" / name).read_bytes()


@pytest.mark.parametrize(
    ("arguments", "folder", "for_jupyter"),
    [
        ("--port 8890", "gdlab-notebooks", "--port 8890"),
        ("--port 8890 mine", "mine", "--port 8890"),
        ("--no-browser mine --port=8890", "mine", "--no-browser --port=8890"),
        ("mine --lang zh --ServerApp.port 1", "mine", "--ServerApp.port 1"),
    ],
)
def test_other_options_go_to_jupyterlab(arguments, folder, for_jupyter):
    found, _, rest = parse(arguments.split())
    assert (found.name, rest) == (folder, for_jupyter.split())


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Name another folder"):
        main([str(tmp_path / "file"), "--no-launch"])
