"""The `gdlab` command."""
