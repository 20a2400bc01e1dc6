"""Starting a match in Discord: the lobby's post and pages, and the match's thread and line."""
