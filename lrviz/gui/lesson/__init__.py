"""Lessons in the window, and presenting."""
