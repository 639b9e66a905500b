"""Figures. A view draws its still parts once, and `show` moves the rest."""
