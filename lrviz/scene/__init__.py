"""The frozen Scene, and its pure edits."""
