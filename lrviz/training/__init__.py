"""From points and a set-up to a function: standardising, descent, and its history."""
