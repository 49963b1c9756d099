"""Lessons: slides as data, the scenes that they lead to, and the claims that are checked on those."""
