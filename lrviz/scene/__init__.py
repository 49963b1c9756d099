"""The frozen Scene, the pure edits of it, and the Workspace that runs it. No Qt."""
