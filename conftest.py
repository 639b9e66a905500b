"""Give the notebooks' kernels what nbval needs to see the same outputs everywhere."""

import os

# Builds the font cache now; a kernel that did so could print a notice into a cell.
import matplotlib.font_manager  # noqa: F401

os.environ.pop("MPLBACKEND", None)  # it would keep the figures out of the outputs
