"""What a check leaves in the saved notebook, for `gdlab --marks` to read."""

from typing import Any


def stamp(name: str, status: str, answer: Any) -> dict[str, Any]:
    """The metadata of the feedback's output."""
    return {"gdlab": {"exercise": name, "status": status}}
