"""A student on a hub, who sends what JupyterLab would, through the proxy and their own server."""

import json
import random
import time

import nbformat
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from websocket import WebSocket, create_connection

LAB = "gdlab-notebooks/01_learning_rate.ipynb"
VIEW = "application/vnd.jupyter.widget-view+json"
PAUSE = 0.5  # seconds from one move to the next


def _sliders(element):
    if "slider" in element:
        yield element
    for child in element["children"]:
        yield from _sliders(child)


class Student:
    def __init__(self, hub, name):
        """Start the student's server, open their copy of lab 1, and run all of it."""
        hub.ask("POST", f"hub/api/users/{name}/server")
        hub.ask("GET", f"hub/api/users/{name}/server/progress")  # ends when the server is ready
        hub.ask("GET", f"user/{name}/lab")
        notebook = hub.ask("GET", f"user/{name}/api/contents/{LAB}").json()["content"]
        opening = {"path": LAB, "type": "notebook"}
        kernel = hub.ask("POST", f"user/{name}/api/sessions", json=opening).json()["kernel"]
        self._hub, self._channels = hub, f"user/{name}/api/kernels/{kernel['id']}/channels"
        self._socket, self._session, self._widgets = WebSocket(), Session(), {}
        self.connect()
        for cell in nbformat.from_dict(notebook).cells:
            if cell.cell_type == "code":
                shown = self._run(cell.source)
                if "explore_learning_rate(" in cell.source:
                    self._explorer = shown

    def connect(self):
        """Needed again after a wait: the server drops a client that does not answer its pings."""
        self._socket.shutdown()
        self._socket = create_connection(
            f"{self._hub.url.replace('http', 'ws')}/{self._channels}",
            header={"Authorization": f"token {self._hub.secret}"},
            subprotocols=["v1.kernel.websocket.jupyter.org"],
            http_no_proxy=["127.0.0.1"],
            timeout=120,
        )
        self._run("pass")  # returns once the server is passing messages on

    def move(self):
        """Milliseconds from moving α to receiving the new picture."""
        answer = self._widgets[self._explorer]["answer"]
        slider = next(_sliders(self._widgets[self._explorer]["page"]))
        notch = random.randint(0, dict(answer["shown"])[slider["id"]]["max"])
        actions = {"actions": [[answer["handled"] + 1, slider["id"], notch]]}
        start, took = time.perf_counter(), None
        for content in self._update(self._explorer, actions):
            took = time.perf_counter() - start
            self._widgets[self._explorer] |= content["data"]["state"]
        list(self._update(slider["slider"], {"value": notch}))  # the browser sends this too
        assert took, "the picture did not change"
        return 1000 * took

    def drag(self, seconds):
        time.sleep(random.uniform(0, PAUSE))
        times = []
        for _ in range(round(seconds / PAUSE)):
            times.append(self.move())
            time.sleep(max(0, PAUSE - times[-1] / 1000))
        return times

    def _run(self, code):
        """Gives the id of the widget that the cell shows, if any."""
        shown = None
        for kind, content in self._exchange("execute_request", code=code, silent=False):
            assert kind != "error", content
            if kind == "comm_open":
                self._widgets[content["comm_id"]] = content["data"]["state"]
            elif kind == "comm_msg":
                self._widgets[content["comm_id"]] |= content["data"].get("state", {})
            elif VIEW in content.get("data", {}):
                shown = content["data"][VIEW]["model_id"]
        return shown

    def _update(self, widget, state):
        change = {"method": "update", "state": state}
        answers = self._exchange("comm_msg", comm_id=widget, data=change)
        return (content for kind, content in answers if kind == "comm_msg")

    def _exchange(self, kind, **content):
        """Send a message, and give what comes back until the kernel is idle again."""
        message = self._session.msg(kind, content)
        self._socket.send_binary(serialize_msg_to_ws_v1(message, "shell", self._session.pack))
        while True:
            _, parts = deserialize_msg_from_ws_v1(self._socket.recv())
            header, parent, _, answer = map(json.loads, parts[:4])
            if parent.get("msg_id") == message["msg_id"]:
                if answer.get("execution_state") == "idle":
                    return
                yield header["msg_type"], answer
