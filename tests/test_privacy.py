"""Another account can connect to any port, so a kernel must encrypt or use none."""

import os

import pytest
from jupyter_client.manager import KernelManager

from gdlab.command import privacy
from tests.teacher import code, gdlab, read_page, save

CONNECTION = (
    "import ipykernel, json\nlink = json.load(open(ipykernel.get_connection_file()))\n"
    "print('private:', link['transport'] == 'ipc' or 'curve_secretkey' in link)"
)


def test_an_exports_kernel(tmp_path):
    gdlab("--export", tmp_path, save(tmp_path / "a.ipynb", code(CONNECTION)))
    assert "private: True" in read_page(tmp_path / "a.html").select_one(".printed").text


@pytest.mark.skipif(os.name == "nt", reason="there the requirements ask for encryption")
@pytest.mark.parametrize("lacking", ["zmq", "ipykernel", "jupyter_client"])
def test_where_any_part_cannot_encrypt_no_port_is_opened(lacking, monkeypatch):
    stand_ins = {
        "zmq": ("zmq.has", lambda _: False),
        "ipykernel": ("ipykernel.kernelspec.get_kernel_dict", lambda: {"metadata": {}}),
        "jupyter_client": ("jupyter_client.version_info", (8, 9, 1)),
    }
    monkeypatch.setattr(*stand_ins[lacking])
    assert KernelManager(**privacy.privacy_settings()).transport == "ipc"
    assert privacy.privacy_options("required") == ["--KernelManager.transport=ipc"]
