"""The daily battle in Discord: its message, a server's tables, sharing, and the morning's post."""
