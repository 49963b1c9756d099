"""A student's own code: run in a child process, and marked."""
