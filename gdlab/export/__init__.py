"""Notebooks as web pages that need nothing installed."""

RECORDING = "text/x-gdlab-recording"  # the type of an explorer's output in an export's kernel
