"""An explorer's control, cut down to the settings that an exported page records."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Knob:
    label: str
    kind: Literal["slider", "buttons", "switch"]
    choices: list[str]
    start: int
    choose: Callable[[int], None]
    presets: dict[str, int] = field(default_factory=dict)
    zones: str = ""  # HTML for a strip as wide as the track
    plays: bool = False
    steps: bool = False  # whether it has the buttons Step and Start again
