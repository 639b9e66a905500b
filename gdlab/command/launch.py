"""Open a notebook in JupyterLab, in the reader's language."""

import logging
import os
from importlib.metadata import version
from pathlib import Path

from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp
from traitlets import default

from gdlab.command.connection import PromptConnection
from gdlab.command.privacy import privacy_options
from gdlab.wording.language import fault, say

SETTINGS = Path(__file__).with_name("settings")


class Server(ServerApp):
    """Says little, so that what the learner has to read stays on the screen."""

    @default("log_level")
    def _default_log_level(self) -> int:
        return logging.WARNING

    @default("kernel_websocket_connection_class")
    def _default_kernel_websocket_connection_class(self) -> type[PromptConnection]:
        return PromptConnection

    def start_app(self) -> None:
        # Jupyter announces the address too, but in English.
        self.log.addFilter(lambda record: self.local_url not in record.getMessage())
        super().start_app()
        self.io_loop.add_callback(print, say("command.running", address=self.public_url))


def launch(folder: Path, notebook: Path, language: str, options: list[str]) -> None:
    if version("ipywidgets").startswith("7."):  # allowed for Colab, which has its own front end
        raise fault("command.old_widgets")
    # Defaults for this process only: the user's own settings are not written to.
    paths = [str(SETTINGS / language), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    page = f"/lab/tree/{notebook.relative_to(folder).as_posix()}"
    LabApp.serverapp_class = Server
    own = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url={page}"]
    LabApp.launch_instance([*own, "--LabApp.log_level=WARN", *privacy_options(), *options])
