"""Setting text and worked pages with a painter."""
