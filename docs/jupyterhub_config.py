"""JupyterHub for one class. classroom.md says how to use it."""

from pathlib import Path

from gdlab.command.launch import SETTINGS
from gdlab.command.privacy import privacy_options
from gdlab.inputs.resources import edition

LANGUAGE = "en"  # or "zh"
HANDOUT = "/srv/handout"  # whatever you put here reaches each student when their server starts

c = get_config()  # noqa: F821

# Students come in through your HTTPS proxy, so that no password travels in the clear.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.Authenticator.allowed_users = set(Path("students.txt").read_text("utf-8-sig").split())

# This runs as the student, in their home folder, and keeps the files that are there.
hand_out = f'test -d "{HANDOUT}" && cp -RLn --no-preserve=mode "{HANDOUT}/." gdlab-notebooks'
copy = f"gdlab gdlab-notebooks --no-launch --lang {LANGUAGE}"
c.Spawner.cmd = ["sh", "-c", f'{hand_out}; {copy}; exec jupyterhub-singleuser "$@"', "sh"]
folder = edition(Path("gdlab-notebooks"), LANGUAGE)
c.Spawner.default_url = f"/lab/tree/{folder}/01_learning_rate.ipynb"

c.Spawner.args = [
    *privacy_options("required"),  # or any account could read a kernel's code and outputs
    "--ServerApp.kernel_websocket_connection_class=gdlab.command.connection.PromptConnection",
]

# A class logs in all at once, so starting can be slow.
c.Spawner.http_timeout = 180
c.Spawner.environment = {
    "JUPYTER_CONFIG_PATH": str(SETTINGS / LANGUAGE),  # the language of JupyterLab's menus
    "OPENBLAS_NUM_THREADS": "1",  # or every kernel starts a thread for every core
}
