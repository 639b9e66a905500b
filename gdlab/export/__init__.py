"""The lab as web pages that need nothing installed."""

from gdlab.export.files import export_pages

__all__ = ["export_pages"]
