"""What the plane and the views paint with: axes, marks and text."""
