"""Open a notebook in JupyterLab, in the reader's language."""

import logging
import os
from pathlib import Path

import zmq
from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp
from traitlets import default

from gdlab.command.connection import PromptConnection
from gdlab.command.sessions import resume_sessions
from gdlab.wording.language import say

SETTINGS = Path(__file__).with_name("settings")


class Server(ServerApp):
    """Says little, so that what the learner has to read stays on the screen.

    It answers only while its kernels run: a tab that once finds its kernel gone drops it for good.
    """

    @default("log_level")
    def _default_log_level(self) -> int:
        return logging.WARNING

    @default("kernel_websocket_connection_class")
    def _default_kernel_websocket_connection_class(self) -> type[PromptConnection]:
        return PromptConnection

    def init_configurables(self) -> None:
        if zmq.has("curve"):  # unencrypted, a kernel's code and outputs are open to any account
            self.config.MappingKernelManager.setdefault("transport_encryption", "auto")
        super().init_configurables()

    def init_httpserver(self) -> None:
        self._find_http_port()  # sessions are recorded by port
        self.io_loop.run_sync(lambda: resume_sessions(self))
        super().init_httpserver()

    def start_app(self) -> None:
        # Jupyter announces the address too, but in English.
        self.log.addFilter(lambda record: self.local_url not in record.getMessage())
        super().start_app()
        self.io_loop.add_callback(print, say("command.running", address=self.public_url))

    async def _stop(self) -> None:
        # Not in cleanup_kernels, where it would cut off the reply to the menu's Shut Down.
        await self.http_server.close_all_connections()
        await super()._stop()


def launch(folder: Path, notebook: Path, language: str, options: list[str]) -> None:
    # Defaults for this process only: the user's own settings are not written to.
    paths = [str(SETTINGS / language), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    page = f"/lab/tree/{notebook.relative_to(folder).as_posix()}"
    LabApp.serverapp_class = Server
    own = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url={page}"]
    LabApp.launch_instance([*own, "--LabApp.log_level=WARN", *options])
