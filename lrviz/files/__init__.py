"""The user's files: tables in; scenes, scripts and tables out."""
