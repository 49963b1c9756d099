"""A scene at work: its runs, undo, the pace, and the Frame that views draw."""
