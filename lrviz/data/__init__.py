"""The point set, and where points come from: generators, tables and the built-in sets."""
