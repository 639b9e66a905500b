"""The explorers: controls above a figure that answers while you drag."""
