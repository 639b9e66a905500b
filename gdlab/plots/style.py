"""Colours and type. They are set on each figure, so that no global setting changes."""

# From the Okabe-Ito palette. Each colour has one meaning, and a shape or dash of its own.
RUN = "#0072B2"
MINIMUM = "#009E73"
UNSTABLE = "#D55E00"
PINNED = "#CC79A7"
PREDICTION = "#E69F00"
FADED_PREDICTION = "#F5D999"
DATA = "#56B4E9"
SURFACE = "#8C8C8C"
INK = "#1A1A1A"

TEXT_SIZE = 15
SMALL_TEXT_SIZE = 14
