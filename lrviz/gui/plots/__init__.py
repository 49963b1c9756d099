"""What a plot shows, as plain arrays, and the pyqtgraph items that show it."""
