"""`python -m gdlab` is the `gdlab` command."""

from gdlab.command.cli import main

main()
