"""The manual's window, which is imported only when it is first opened."""
