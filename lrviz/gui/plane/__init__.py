"""The plane: its canvas, one file a layer and one file a tool."""
