"""A Jupyter server's link to the browser, made to keep up with a dragged slider."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        # Otherwise TCP holds each picture until the "busy" before it is acknowledged: 40 ms.
        self.websocket_handler.set_nodelay(True)
        return super().connect()
