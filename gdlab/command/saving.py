"""Writing a file so that a full disk or Ctrl+C cannot leave half of one."""

import os
from pathlib import Path


def write_whole(path: Path, text: str) -> None:
    draft = path.with_name(f".gdlab-{os.getpid()}.part")
    try:
        draft.write_bytes(text.encode())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
