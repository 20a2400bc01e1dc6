"""Starting a match in Discord: the lobby's post and pages, the match's thread and line, and lists."""
