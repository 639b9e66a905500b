"""Real JupyterHub on loopback, set up by docs/jupyterhub_config.py, for a test and a benchmark."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

import requests

from tests.browser import OFFLINE_JUPYTER, ROOT

CONFIG = ROOT / "docs" / "jupyterhub_config.py"
PROGRAMS = ("jupyterhub", "configurable-http-proxy")
# What differs from a real class: no system accounts, one password, and whatever ports are free.
STAND_INS = """
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {secret!r}
c.Authenticator.allow_all = False
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args += {arguments!r}
c.JupyterHub.bind_url, c.JupyterHub.hub_bind_url, c.ConfigurableHTTPProxy.api_url = {urls!r}
c.JupyterHub.services = [{{"name": "teacher", "api_token": {secret!r}}}]
c.JupyterHub.load_roles = [
    {{"name": "teacher", "services": ["teacher"], "scopes": ["admin:servers", "access:servers"]}}
]
"""


@dataclass
class Hub:
    url: str
    secret: str  # every student's password, and a token for the API
    pid: int

    def ask(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False  # loopback needs no proxy
            session.headers["Authorization"] = f"token {self.secret}"
            answer = session.request(method, f"{self.url}/{path}", timeout=180, **options)
        answer.raise_for_status()
        return answer


def hub_is_installed():
    return all(map(shutil.which, PROGRAMS))


@contextmanager
def jupyterhub(folder, students, language="en"):
    """The students' home folders are made in `folder`/home, and `folder`/handout is handed out."""
    urls, secret = _free_urls(3), secrets.token_hex(16)
    arguments = ["--allow-root", "--LabApp.expose_app_in_browser=True", *OFFLINE_JUPYTER]
    homes = str(folder / "home" / "{username}")
    config = CONFIG.read_text("utf-8").replace('LANGUAGE = "en"', f'LANGUAGE = "{language}"')
    config = config.replace("/srv/handout", str(folder / "handout"))
    config += STAND_INS.format(secret=secret, homes=homes, arguments=arguments, urls=urls)
    (folder / CONFIG.name).write_text(config, "utf-8")
    (folder / "students.txt").write_text("\n".join(students))
    # The checkout stands in for an installed lab.
    command = folder / "gdlab"
    command.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m gdlab "$@"\n')
    command.chmod(0o755)
    path = f"{folder}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PATH": path}
    with (folder / "log").open("w") as log:
        server = subprocess.Popen("jupyterhub", cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        hub = Hub(urls[0], secret, server.pid)
        _wait_for(hub, folder / "log")
        yield hub
    finally:
        server.terminate()  # the hub stops its proxy and the students' servers
        server.wait(120)


def _free_urls(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [f"http://127.0.0.1:{one.getsockname()[1]}" for one in held]


def _wait_for(hub, log):
    for _ in range(300):
        time.sleep(0.2)
        with suppress(requests.RequestException):
            return hub.ask("GET", "hub/api")
    raise TimeoutError(log.read_text())
