"""What can be worked out from points and a function: metrics, boundaries, stacks."""
