"""What a cell's text shows of an exercise.

It is read as text, not parsed: it may be broken, or have been saved by another Python.
"""

import hashlib
import re
from collections.abc import Iterable

CALL = re.compile(
    r"""^[^#\n]*?\bcheck\(\s*(?:name\s*=\s*)?(["'])(?P<name>.+?)\1"""
    r"""(?:\s*,\s*(?:answer\s*=\s*)?(?P<variable>\w+))?""",
    re.MULTILINE,
)
COMMENT = re.compile(r"#.*")
SPACE_AFTER_INDENT = re.compile(r"(?<=\S)[^\S\n]+")
START_OF_STATEMENT = re.compile(r"\n(?=[^\s)\]}])")


def checked_in(source: str, cell_id: str) -> dict[str, str]:
    """Each exercise that the cell checks, and the variable that holds its answer."""
    calls = {call["name"]: call["variable"] or "" for call in CALL.finditer(source)}
    if not calls and cell_id.startswith("ex-"):  # its call is broken or gone
        name = cell_id.removeprefix("ex-")
        return {name: f"my_{name}"}
    return calls


def brings_cases(source: str) -> bool:
    """Whether the cell is an exercise of a teacher's own."""
    return bool(re.search(r"\bcases=", bare(source)))


def bare(source: str) -> str:
    """Without comments, blank lines and spacing, none of which changes an answer."""
    lines = SPACE_AFTER_INDENT.sub("", COMMENT.sub("", source)).splitlines()
    return "\n".join(line for line in lines if line.strip())


def statements(source: str) -> list[str]:
    """Each line at the margin, with the lines indented below it."""
    return START_OF_STATEMENT.split(bare(source))


def definitions(variable: str, sources: Iterable[str]) -> list[str]:
    """The statements that give the variable a value, in order."""
    binds = re.compile(rf"def{re.escape(variable)}\(|{re.escape(variable)}\b[^=(\n]*=")
    found = (each for source in sources if variable in source for each in statements(source))
    return [statement for statement in found if variable and binds.match(statement)]


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
