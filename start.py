# coding: utf-8  # noqa: UP009 (so that even Python 2 gets as far as the advice)
"""Set the lab up in .venv, then open it or test it. This needs nothing but Python.

python start.py [folder] [--lang zh] [JupyterLab options]
python start.py test [pytest options]
python start.py --help
"""

import sys

# First, and in both languages: an old Python can read neither the lab nor its messages.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "The lab needs Python 3.11 or newer. Install it from python.org.\n"
        "本实验需要 Python 3.11 或更新的版本，请到 python.org 下载安装。"
    )

from gdlab.command.start import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
