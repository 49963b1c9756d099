"""The window's dealings with files: opening, saving, recovery and export."""
