"""What families explain themselves with: formulas, worked pages, notes and scripts."""
