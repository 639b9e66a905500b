"""Let a tab that was left open carry on after the server restarts.

Such a tab still asks for its old kernel, for minutes, and whatever it runs meanwhile only
erases the outputs. So the server records its sessions, and the next one on the same folder
and port starts new kernels under the old ids.
"""

import hashlib
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from jupyter_core.utils import ensure_async
from jupyter_server.serverapp import ServerApp
from tornado.web import HTTPError

# A session outlives its tab, so without a limit every notebook ever opened would get a kernel.
LATEST = (
    "SELECT session_id, path, name, kernel_id FROM session "
    "WHERE type = 'notebook' ORDER BY rowid DESC LIMIT 4"
)


async def resume_sessions(server: ServerApp) -> None:
    folder = hashlib.sha256(os.fsencode(server.root_dir)).hexdigest()[:12]
    record = Path(server.runtime_dir, f"gdlab-{folder}-{server.port}.db")
    earlier = []
    with suppress(sqlite3.Error), closing(sqlite3.connect(record)) as database:
        earlier = database.execute(LATEST).fetchall()
    record.unlink(missing_ok=True)
    sessions = server.session_manager
    sessions.database_filepath = str(record)
    for session, path, name, kernel in reversed(earlier):
        with suppress(HTTPError, KeyError, OSError):  # the notebook, or its kernel, is gone
            notebook = await ensure_async(server.contents_manager.get(path, type="notebook"))
            kind = notebook["content"]["metadata"]["kernelspec"]["name"]
            await sessions.start_kernel_for_session(session, path, name, "notebook", kind, kernel)
            await sessions.save_session(session, path, name, "notebook", kernel)
